"""A layer of distances for each count of broken walls."""

from collections import deque


def main():
    n, m, k = map(int, input().split())
    grid = [list(map(int, input())) for _ in range(n)]
    dist = [[[0] * (k + 1) for _ in range(m)] for _ in range(n)]
    dist[0][0][0] = 1
    queue = deque([(0, 0, 0)])
    while queue:
        x, y, broken = queue.popleft()
        cells = dist[x][y][broken]
        if x == n - 1 and y == m - 1:
            return cells
        for nx, ny in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if 0 <= nx < n and 0 <= ny < m:
                walls = broken + grid[nx][ny]
                if walls <= k and not dist[nx][ny][walls]:
                    dist[nx][ny][walls] = cells + 1
                    queue.append((nx, ny, walls))
    return -1


print(main())
