"""Played out minute by minute."""

rows, cols = map(int, input().split())
grid = [list(input()) for _ in range(rows)]


def find(symbol: str) -> list[tuple[int, int]]:
    return [(r, c) for r in range(rows) for c in range(cols) if grid[r][c] == symbol]


def around(cells: list[tuple[int, int]]) -> list[tuple[int, int]]:
    moves = [(r + dr, c + dc) for r, c in cells for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    return [(r, c) for r, c in moves if 0 <= r < rows and 0 <= c < cols]


def flood() -> None:
    reached = around(water)
    water.clear()
    for r, c in reached:
        if grid[r][c] in ".S":
            grid[r][c] = "*"
            water.append((r, c))


def walk() -> None:
    reached = around(walkers)
    walkers.clear()
    for r, c in reached:
        if grid[r][c] in ".D" and (r, c) not in seen:
            seen.add((r, c))
            walkers.append((r, c))


water = find("*")
walkers = find("S")
den = find("D")[0]
seen = set(walkers)
minutes = 0
while walkers and den not in seen:
    flood()
    walk()
    minutes += 1
if den in seen:
    print(minutes)
else:
    print("KAKTUS")
