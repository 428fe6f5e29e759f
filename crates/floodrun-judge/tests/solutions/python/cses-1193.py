"""One long row with walls all round."""

MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

rows, cols = map(int, input().split())
width = cols + 1
grid = "#" * width + "".join(input() + "#" for _ in range(rows)) + "#" * width
steps = {letter: dr * width + dc for letter, (dr, dc) in MOVES.items()}
start, goal = grid.index("A"), grid.index("B")
came_by = [""] * len(grid)
came_by[start] = "A"
queue = [start]
for cell in queue:
    for letter, step in steps.items():
        if not came_by[cell + step] and grid[cell + step] != "#":
            came_by[cell + step] = letter
            queue.append(cell + step)
if came_by[goal]:
    route = []
    while goal != start:
        route.append(came_by[goal])
        goal -= steps[came_by[goal]]
    print("YES", len(route), "".join(reversed(route)), sep="\n")
else:
    print("NO")
