"""A deque, with free moves at its front."""

from collections import deque

m, n = map(int, input().split())
maze = [input() for _ in range(n)]
walls = [[-1] * m for _ in range(n)]
walls[0][0] = 0
queue = deque([(0, 0)])
while queue:
    x, y = queue.popleft()
    for nx, ny in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
        if 0 <= nx < n and 0 <= ny < m and walls[nx][ny] == -1:
            if maze[nx][ny] == "0":
                walls[nx][ny] = walls[x][y]
                queue.appendleft((nx, ny))
            else:
                walls[nx][ny] = walls[x][y] + 1
                queue.append((nx, ny))
print(walls[n - 1][m - 1])
