"""Two searches: the fire's times first, then the walker's."""

from collections import deque

rows, cols = map(int, input().split())
grid = [input() for _ in range(rows)]
fire = [[-1] * cols for _ in range(rows)]
walk = [[-1] * cols for _ in range(rows)]
flames, queue = deque(), deque()
for r in range(rows):
    for c in range(cols):
        if grid[r][c] == "F":
            fire[r][c] = 0
            flames.append((r, c))
        elif grid[r][c] == "J":
            walk[r][c] = 0
            queue.append((r, c))
MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
while flames:
    row, col = flames.popleft()
    for dr, dc in MOVES:
        r, c = row + dr, col + dc
        if 0 <= r < rows and 0 <= c < cols and grid[r][c] != "#" and fire[r][c] < 0:
            fire[r][c] = fire[row][col] + 1
            flames.append((r, c))


def escape():
    while queue:
        row, col = queue.popleft()
        time = walk[row][col] + 1
        for dr, dc in MOVES:
            r, c = row + dr, col + dc
            if not (0 <= r < rows and 0 <= c < cols):
                return time
            if grid[r][c] == "#" or walk[r][c] >= 0:
                continue
            if fire[r][c] == -1 or time < fire[r][c]:
                walk[r][c] = time
                queue.append((r, c))
    return "IMPOSSIBLE"


print(escape())
