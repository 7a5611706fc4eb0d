"""Read letters from a grid and print a marked version of it."""

import copy

STEPS = {"E": (1, 0), "N": (0, 1), "SW": (-1, -1)}


def main():
    with open(input()) as file:
        grid = [list(row) for row in file.read().split()]
    direction, *numbers = input().split()
    x, y, count = map(int, numbers)
    dx, dy = STEPS[direction]

    marked = copy.deepcopy(grid)
    letters = ""
    for i in range(count):
        row = len(grid) - 1 - (y + i * dy)
        col = x + i * dx
        if row not in range(len(grid)) or col not in range(len(grid[0])):
            print(f"ERROR: Could not collect {count} letters, starting at ({x},{y}), "
                  "because it fell off of the grid.")
            return
        letters += grid[row][col]
        marked[row][col] = "."

    print(letters)
    print()
    for row in marked:
        print("".join(row))


main()
