def sum_to(last):
    total = 0
    number = 1
    while number < last:
        total += number
        number += 1
    return total
