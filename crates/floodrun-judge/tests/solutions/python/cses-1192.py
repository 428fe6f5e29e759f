"""A stack of its own, on one long row with walls all round."""

rows, cols = map(int, input().split())
width = cols + 1
plan = list("#" * width + "".join(input() + "#" for _ in range(rows)) + "#" * width)


def fill(first):
    plan[first] = "#"
    stack = [first]
    while stack:
        cell = stack.pop()
        for near in (cell - 1, cell + 1, cell - width, cell + width):
            if plan[near] == ".":
                plan[near] = "#"
                stack.append(near)


rooms = 0
for cell in range(len(plan)):
    if plan[cell] == ".":
        rooms += 1
        fill(cell)
print(rooms)
