"""Cut a run of letters out of a grid."""


def cells_for(direction, row, col, count):
    """Return the (row, column) pairs of a walk. Row 0 is the top line."""
    if direction == "E":
        return [(row, col + i) for i in range(count)]
    if direction == "N":
        return [(r, col) for r in range(row - count + 1, row + 1)]
    return [(row + i, col - i) for i in range(count)]


def main():
    with open(input()) as file:
        grid = [list(row) for row in file.read().split()]
    direction, *numbers = input().split()
    x, y, count = map(int, numbers)

    letters = ""
    for row, col in cells_for(direction, len(grid) - 1 - y, x, count):
        if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
            print(f"ERROR: Could not collect {count} letters, starting at ({x},{y}), "
                  "because it fell off of the grid.")
            return
        letters += grid[row][col]
        grid[row][col] = "."

    print(letters)
    print()
    for row in grid:
        print("".join(row))


main()
