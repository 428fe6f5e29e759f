"""The count of cells travels in the queue."""

from collections import deque

rows, cols = map(int, input().split())
grid = [input() for _ in range(rows)]
seen = [[False] * cols for _ in range(rows)]
seen[0][0] = True
queue = deque([(0, 0, 1)])
while queue:
    row, col, cells = queue.popleft()
    if (row, col) == (rows - 1, cols - 1):
        print(cells)
        break
    for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
        if 0 <= r < rows and 0 <= c < cols and grid[r][c] == "1" and not seen[r][c]:
            seen[r][c] = True
            queue.append((r, c, cells + 1))
