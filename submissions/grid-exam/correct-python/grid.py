MENU = """1. Give the value at a spot in the grid
2. Add (or replace) a spot in the grid
3. Print the grid
4. Determine how many of a particular thing are in the grid
Any other value exits.
Please enter your choice:"""


def load(path):
    with open(path) as file:
        width, height = map(int, file.readline().split())
        grid = [["-"] * width for _ in range(height)]
        for line in file:
            if line.strip():
                value, x, y = line.split()
                grid[int(y)][int(x)] = value
    return grid


def show(grid):
    for row in grid:
        print(" ".join(row))


def ask_spot(grid):
    print("Please enter indexes:")
    print(f"x from 0 and {len(grid[0]) - 1}")
    print(f"y from 0 and {len(grid) - 1}")
    x, y = input().split()
    return int(x), int(y)


def main():
    grid = load("test.txt")
    print("Initial Print:")
    show(grid)
    while True:
        print(MENU)
        choice = input().strip()
        if choice == "1":
            x, y = ask_spot(grid)
            print(f"{grid[y][x]} is at spot {x} {y}")
        elif choice == "2":
            value = input("What do you wish to add?\n").strip()
            while len(value) != 1:
                value = input("Please enter exactly one character.\n").strip()
            x, y = ask_spot(grid)
            grid[y][x] = value
        elif choice == "3":
            show(grid)
        elif choice == "4":
            value = input("What do you wish to search for?\n").strip()
            print(f"We found {sum(row.count(value) for row in grid)} of {value}")
        else:
            break


main()
