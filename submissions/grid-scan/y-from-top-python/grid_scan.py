"""Scan a grid of letters east, north or south-west."""

MOVES = {"E": (1, 0), "N": (0, 1), "SW": (-1, -1)}


def inside(grid, x, y):
    return 0 <= y < len(grid) and 0 <= x < len(grid[y])


def main():
    with open(input()) as file:
        grid = [list(row) for row in file.read().split()]
    words = input().split()
    dx, dy = MOVES[words[0]]
    x, y, count = int(words[1]), int(words[2]), int(words[3])

    if not inside(grid, x, y) or not inside(grid, x + dx * (count - 1), y + dy * (count - 1)):
        print(f"ERROR: Could not collect {count} letters, starting at ({x},{y}), "
              "because it fell off of the grid.")
        return

    letters = ""
    for _ in range(count):
        letters += grid[y][x]
        grid[y][x] = "."
        x += dx
        y += dy

    print(letters)
    print()
    for row in grid:
        print("".join(row))


main()
