def load():
    with open("test.txt") as file:
        size, *entries = [line.split() for line in file if line.strip()]
    grid = [["-"] * int(size[0]) for _ in range(int(size[1]))]
    for value, x, y in entries:
        grid[int(y)][int(x)] = value
    return grid


def show(grid):
    for row in grid:
        print(" ".join(row))


def count(grid, value):
    total = 0
    for row in grid:
        if value in row:
            total += 1
    return total


grid = load()
show(grid)
while True:
    print("1. Get a value\n2. Set a value\n3. Print\n4. Count\nAnything else exits.")
    choice = input("Choice: ")
    if choice == "1":
        x, y = map(int, input("Spot (x y): ").split())
        print("The value there is", grid[y][x])
    elif choice == "2":
        value = input("Value: ")[0]
        x, y = map(int, input("Spot (x y): ").split())
        grid[y][x] = value
    elif choice == "3":
        show(grid)
    elif choice == "4":
        value = input("Value: ")
        print("Found", count(grid, value), "of", value)
    else:
        break
