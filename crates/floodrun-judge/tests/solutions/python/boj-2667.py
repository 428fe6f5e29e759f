"""Recursion that erases each house as it counts it."""

import sys

sys.setrecursionlimit(10**5)
side = int(input())
grid = [list(map(int, input())) for _ in range(side)]


def erase(r, c):
    if not (0 <= r < side and 0 <= c < side) or grid[r][c] == 0:
        return 0
    grid[r][c] = 0
    return 1 + erase(r - 1, c) + erase(r + 1, c) + erase(r, c - 1) + erase(r, c + 1)


sizes = [erase(r, c) for r in range(side) for c in range(side) if grid[r][c]]
print(len(sizes))
for size in sorted(sizes):
    print(size)
