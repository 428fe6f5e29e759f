"""Prints the way to the farthest safe border cell, which is not the shortest."""

rows, cols = map(int, input().split())
grid = [list(input()) for _ in range(rows)]
MOVES = {"L": (0, -1), "R": (0, 1), "U": (-1, 0), "D": (1, 0)}
queue = [(r, c) for who in "MA" for r in range(rows) for c in range(cols) if grid[r][c] == who]
start, end = queue[-1], None
came_by = [[""] * cols for _ in range(rows)]
for row, col in queue:
    if grid[row][col] == "A" and (row in (0, rows - 1) or col in (0, cols - 1)):
        end = (row, col)
    for letter, (dr, dc) in MOVES.items():
        r, c = row + dr, col + dc
        if 0 <= r < rows and 0 <= c < cols and grid[r][c] == ".":
            grid[r][c] = grid[row][col]
            came_by[r][c] = letter
            queue.append((r, c))
if end is None:
    print("NO")
else:
    route = []
    while end != start:
        route.append(came_by[end[0]][end[1]])
        dr, dc = MOVES[route[-1]]
        end = (end[0] - dr, end[1] - dc)
    print("YES", len(route), "".join(route[::-1]), sep="\n")
