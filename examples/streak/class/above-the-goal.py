def longest_streak(scores, goal):
    best = 0
    current = 0
    for score in scores:
        if score > goal:
            current += 1
            best = max(best, current)
        else:
            current = 0
    return best
