"""A wrong solution to boj-3055, for `floodrun check 3055 -- python3 flood_one_source.py`.

It is right whenever the map has at most one *, as small samples tend to.
"""

from collections import deque

NEVER = 10**9

rows, cols = map(int, input().split())
grid = [input() for _ in range(rows)]


def find(symbol: str) -> list[tuple[int, int]]:
    return [(r, c) for r in range(rows) for c in range(cols) if grid[r][c] == symbol]


def spread(
    sources: list[tuple[int, int]], blocked: str, deadline: dict[tuple[int, int], int]
) -> dict[tuple[int, int], int]:
    """When each cell is reached, entering only those that are reached before their deadline."""
    times = dict.fromkeys(sources, 0)
    queue = deque(sources)
    while queue:
        row, col = queue.popleft()
        time = times[row, col] + 1
        for r, c in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            is_open = 0 <= r < rows and 0 <= c < cols and grid[r][c] not in blocked
            if is_open and (r, c) not in times and time < deadline.get((r, c), NEVER):
                times[r, c] = time
                queue.append((r, c))
    return times


water = spread(find("*")[:1], "XD", {})
walker = spread(find("S"), "X", water)
print(walker.get(find("D")[0], "KAKTUS"))
