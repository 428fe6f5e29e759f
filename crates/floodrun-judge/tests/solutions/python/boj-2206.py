"""States in a set, and a list that grows as the queue."""

rows, cols = map(int, input().split())
grid = [input() for _ in range(rows)]
seen = {(0, 0, 0)}
queue = [(0, 0, 0, 1)]
for row, col, broken, cells in queue:
    if (row, col) == (rows - 1, cols - 1):
        print(cells)
        break
    for r, c in ((row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)):
        if 0 <= r < rows and 0 <= c < cols:
            walls = broken + int(grid[r][c])
            mark = (r, c, walls)
            if walls <= 1 and mark not in seen:
                seen.add(mark)
                queue.append((r, c, walls, cells + 1))
else:
    print(-1)
