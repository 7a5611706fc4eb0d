"""Walk through a grid of letters and cross out the ones visited."""

DIRECTIONS = {"E": (1, 0), "N": (0, 1), "SW": (-1, -1)}


def collect(grid, x, y, dx, dy, count):
    letters = ""
    for i in range(count):
        letters += grid[y + i * dy][x + i * dx]
        grid[y + i * dy][x + i * dx] = "."
    return letters


def main():
    with open(input()) as file:
        grid = [list(row) for row in file.read().split()]
    grid.reverse()
    words = input().split()
    dx, dy = DIRECTIONS[words[0]]
    x, y, count = int(words[1]), int(words[2]), int(words[3])

    try:
        letters = collect(grid, x, y, dx, dy, count)
    except IndexError:
        print(f"ERROR: Could not collect {count} letters, starting at ({x},{y}), "
              "because it fell off of the grid.")
        return

    print(letters)
    print()
    for row in reversed(grid):
        print("".join(row))


main()
