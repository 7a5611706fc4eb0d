def passes(marks):
    count = 0
    for mark in marks:
        if mark >= 50:
            count += 1
    return count
