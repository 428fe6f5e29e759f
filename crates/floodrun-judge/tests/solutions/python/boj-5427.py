"""One queue for both, with the fires ahead of the walker."""

import sys
from collections import deque


def solve():
    cols, rows = map(int, sys.stdin.readline().split())
    grid = [list(sys.stdin.readline().rstrip()) for _ in range(rows)]
    queue = deque()
    for symbol in "*@":
        queue.extend((r, c, 0) for r in range(rows) for c in range(cols) if grid[r][c] == symbol)
    while queue:
        row, col, time = queue.popleft()
        for r, c in ((row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)):
            if 0 <= r < rows and 0 <= c < cols:
                if grid[r][c] == ".":
                    grid[r][c] = grid[row][col]
                    queue.append((r, c, time + 1))
            elif grid[row][col] == "@":
                return time + 1
    return "IMPOSSIBLE"


for _ in range(int(sys.stdin.readline())):
    print(solve())
