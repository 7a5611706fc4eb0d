n = int(input())
heights = [int(word) for word in input().split()]
print(f"Height of the tallest: {max(heights)}")
print(f"Taller than 170: {sum(height > 170 for height in heights)}")
