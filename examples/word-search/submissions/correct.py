"""Finds a word in a grid of letters."""
HEADINGS = {"E": (1, 0), "S": (0, 1), "W": (-1, 0), "N": (0, -1),
            "SE": (1, 1), "SW": (-1, 1), "NW": (-1, -1), "NE": (1, -1)}


def letter_at(rows, x, y):
    if 0 <= y < len(rows) and 0 <= x < len(rows[y]):
        return rows[y][x]
    return None


def search(rows, word):
    for y in range(len(rows)):
        for x in range(len(rows[y])):
            for name, (dx, dy) in HEADINGS.items():
                if all(letter_at(rows, x + i * dx, y + i * dy) == word[i] for i in range(len(word))):
                    return f"{x} {y} {name}"
    return "not found"


grid = open(input("File: ")).read().split()
print(search(grid, input("Word: ")))
