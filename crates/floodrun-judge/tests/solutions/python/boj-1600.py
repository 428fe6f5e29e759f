"""Each cell remembers the most leaps that anyone has had left there."""

from collections import deque

STEPS = [(0, 1, 0), (1, 0, 0), (0, -1, 0), (-1, 0, 0)]
LEAPS = [(a * x, b * (3 - x), 1) for a in (1, -1) for b in (1, -1) for x in (1, 2)]
k = int(input())
w, h = map(int, input().split())
grid = [input().split() for _ in range(h)]
most_left = [[-1] * w for _ in range(h)]
most_left[0][0] = k
queue = deque([(0, 0, k, 0)])
while queue:
    row, col, left, moves = queue.popleft()
    if (row, col) == (h - 1, w - 1):
        print(moves)
        break
    for dr, dc, cost in STEPS + LEAPS:
        r, c = row + dr, col + dc
        if 0 <= r < h and 0 <= c < w and grid[r][c] == "0" and most_left[r][c] < left - cost:
            most_left[r][c] = left - cost
            queue.append((r, c, left - cost, moves + 1))
else:
    print(-1)
