"""Collect letters along a straight walk through a grid."""

STEPS = {"E": (1, 0), "N": (0, 1), "SW": (-1, -1)}


def read_grid(filename):
    """Return the rows bottom first, so that grid[y][x] is the cell (x,y)."""
    with open(filename) as file:
        rows = [list(line.strip()) for line in file if line.strip()]
    return rows[::-1]


def main():
    grid = read_grid(input().strip())
    direction, *numbers = input().split()
    x, y, count = map(int, numbers)
    dx, dy = STEPS[direction]

    letters = ""
    for i in range(count):
        col, row = x + i * dx, y + i * dy
        if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
            print(f"ERROR: Could not collect {count} letters, starting at ({x},{y}), "
                  "because it fell off of the grid.")
            return
        letters += grid[row][col]
        grid[row][col] = "."

    print(letters)
    print()
    for row in reversed(grid):
        print("".join(row))


if __name__ == "__main__":
    main()
