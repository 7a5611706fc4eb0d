count = int(input())
people = list(map(int, input().split()))
print("Height of the tallest:", sorted(people)[-1])
over = []
for person in people
    if person > 170:
        over.append(person)
print("Taller than 170:", len(over))
