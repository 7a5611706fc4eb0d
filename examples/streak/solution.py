def longest_streak(scores: list[int], goal: int) -> int:
    """Return the most scores in a row that reach the goal."""
    assert all(0 <= score <= 100 for score in scores) and 0 <= goal <= 100
    longest = current = 0
    for score in scores:
        current = current + 1 if score >= goal else 0
        longest = max(longest, current)
    return longest
