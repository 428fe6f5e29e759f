"""A fresh board of distances for each case."""

from collections import deque

dx = [-2, -2, -1, -1, 1, 1, 2, 2]
dy = [-1, 1, -2, 2, -2, 2, -1, 1]

for _ in range(int(input())):
    side = int(input())
    sx, sy = map(int, input().split())
    gx, gy = map(int, input().split())
    board = [[-1] * side for _ in range(side)]
    board[sx][sy] = 0
    queue = deque([(sx, sy)])
    while queue and board[gx][gy] < 0:
        x, y = queue.popleft()
        for i in range(8):
            nx, ny = x + dx[i], y + dy[i]
            if 0 <= nx < side and 0 <= ny < side and board[nx][ny] < 0:
                board[nx][ny] = board[x][y] + 1
                queue.append((nx, ny))
    print(board[gx][gy])
