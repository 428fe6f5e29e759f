"""A breadth-first search from each painted cell that is not yet seen."""

from collections import deque

n, m = map(int, input().split())
paper = [list(map(int, input().split())) for _ in range(n)]
visited = [[False] * m for _ in range(n)]
dx = [1, -1, 0, 0]
dy = [0, 0, 1, -1]


def area(x, y):
    queue = deque([(x, y)])
    visited[x][y] = True
    size = 0
    while queue:
        x, y = queue.popleft()
        size += 1
        for i in range(4):
            nx, ny = x + dx[i], y + dy[i]
            if 0 <= nx < n and 0 <= ny < m and paper[nx][ny] and not visited[nx][ny]:
                visited[nx][ny] = True
                queue.append((nx, ny))
    return size


areas = [area(x, y) for x in range(n) for y in range(m) if paper[x][y] and not visited[x][y]]
print(len(areas))
print(max(areas, default=0))
