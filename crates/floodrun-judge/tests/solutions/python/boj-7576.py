"""The tray itself holds the days."""

from collections import deque

m, n = map(int, input().split())
box = [list(map(int, input().split())) for _ in range(n)]
queue = deque((x, y) for x in range(n) for y in range(m) if box[x][y] == 1)
while queue:
    x, y = queue.popleft()
    for nx, ny in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
        if 0 <= nx < n and 0 <= ny < m and box[nx][ny] == 0:
            box[nx][ny] = box[x][y] + 1
            queue.append((nx, ny))
if any(0 in row for row in box):
    print(-1)
else:
    print(max(map(max, box)) - 1)
