input()
values = input().split()
total = 0
for value in values:
    total += int(value)
print("Height of the tallest:", values[-1])
print("Taller than 170:", total // 170)
