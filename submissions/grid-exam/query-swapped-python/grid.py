def show(grid):
    for row in grid:
        print(*row)


with open("test.txt") as file:
    words = file.read().split()
width, height = int(words[0]), int(words[1])
grid = [["-"] * width for _ in range(height)]
for i in range(2, len(words), 3):
    value, x, y = words[i:i + 3]
    grid[int(y)][int(x)] = value
show(grid)

while True:
    print("1. Find a spot\n2. Add a value\n3. Print the grid\n4. Count a value")
    choice = input("Choose (anything else exits): ")
    if choice == "1":
        x, y = map(int, input("Enter x y: ").split())
        print(grid[x][y], "is at spot", x, y)
    elif choice == "2":
        value = input("What do you wish to add? ")
        while len(value) != 1:
            value = input("One character only. Try again: ")
        x, y = map(int, input("Enter x y: ").split())
        grid[y][x] = value
    elif choice == "3":
        show(grid)
    elif choice == "4":
        value = input("What do you wish to search for? ")
        print("We found", sum(row.count(value) for row in grid), "of", value)
    else:
        break
