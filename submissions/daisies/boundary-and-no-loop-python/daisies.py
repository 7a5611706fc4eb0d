# Gather daisies from a 10 by 10 field.
import random

SIZE = 10


def gathering_message(total):
    if total == 0:
        return "What? no daisies picked"
    if total <= 500:
        return "That isn't too many daisies"
    if total < 1000:
        return "That's an acceptable number of daisies!"
    if total < 2000:
        return "Fantastic!"
    return "That's getting to be too much!"


def print_field(field):
    print("\n       0   1   2   3   4   5   6   7   8   9")
    print("     --- --- --- --- --- --- --- --- --- ---")
    for row in range(SIZE):
        print(f"{row:3}:" + "".join(f"{count:4}" for count in field[row]))


def read_index(name):
    index = int(input(f"Enter {name}: "))
    if index < 0 or index >= SIZE:
        print(" out of bounds")
        index = int(input(f"Enter {name}: "))
    return index


def gather(field):
    row = read_index("row")
    col = read_index("col")
    picked = field[row][col] * 80 // 100
    print(f"\nDaisies at ({row},{col}): {field[row][col]}, gathered {picked} daisies")
    field[row][col] -= picked
    return picked


def show_most(field):
    best_row, best_col = 0, 0
    for row in range(SIZE):
        for col in range(SIZE):
            if field[row][col] > field[best_row][best_col]:
                best_row, best_col = row, col
    print(f"\nMost Daisies({field[best_row][best_col]}) in spot ({best_row},{best_col})")


def main():
    field = [[random.randint(1, 500) for _ in range(SIZE)] for _ in range(SIZE)]
    total = 0
    gatherings = 0
    while True:
        print_field(field)
        print(f"\nTotal Daisies Gathered: {total:,} ({gathering_message(total)})\n")
        command = input("Enter Command (G,M,Q): ").strip().upper()
        if command == "G":
            total += gather(field)
            gatherings += 1
        elif command == "M":
            show_most(field)
        elif command == "Q":
            break
        else:
            print("Invalid command")
    print(f"\nYou gathered {total:,} daisies in {gatherings} gatherings ({gathering_message(total)})")


main()
