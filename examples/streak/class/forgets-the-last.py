def longest_streak(scores, goal):
    streaks = [0]
    current = 0
    for score in scores:
        if score >= goal:
            current += 1
        else:
            streaks.append(current)
            current = 0
    return max(streaks)
