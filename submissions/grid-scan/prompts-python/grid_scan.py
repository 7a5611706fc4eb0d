"""Ask for a grid file and a command, then show the letters collected."""


def main():
    filename = input("Grid file: ")
    with open(filename) as file:
        grid = [list(row) for row in file.read().split()]
    words = input("Command (such as E 0 0 3): ").split()
    start_x, start_y, count = int(words[1]), int(words[2]), int(words[3])

    x, y = start_x, start_y
    letters = ""
    while len(letters) < count:
        if x < 0 or y < 0 or x >= len(grid[0]) or y >= len(grid):
            print(f"ERROR: Could not collect {count} letters, starting at ({start_x},{start_y}), "
                  "because it fell off of the grid.")
            return
        row = grid[len(grid) - 1 - y]
        letters += row[x]
        row[x] = "."
        if words[0] == "E":
            x += 1
        elif words[0] == "N":
            y += 1
        else:
            x -= 1
            y -= 1

    print(letters)
    print()
    for row in grid:
        print("".join(row))


main()
