"""A set of the land that is left."""

MOVES = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]

while True:
    cols, rows = map(int, input().split())
    if rows == 0:
        break
    chart = [input().split() for _ in range(rows)]
    land = {(r, c) for r in range(rows) for c in range(cols) if chart[r][c] == "1"}
    islands = 0
    while land:
        islands += 1
        stack = [land.pop()]
        while stack:
            row, col = stack.pop()
            for dr, dc in MOVES:
                if (row + dr, col + dc) in land:
                    land.remove((row + dr, col + dc))
                    stack.append((row + dr, col + dc))
    print(islands)
