n = int(input())
heights = [int(word) for word in input().split()]
tall = 0
for height in heights:
    if height >= 170:
        tall += 1
print("Hight of the tallest:", max(heights))
print("Taller than 170:", tall)
