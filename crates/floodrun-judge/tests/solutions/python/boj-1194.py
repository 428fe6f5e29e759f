"""The keys are a frozenset."""

from collections import deque

rows, cols = map(int, input().split())
maze = [input() for _ in range(rows)]
start = next((r, line.index("0"), frozenset()) for r, line in enumerate(maze) if "0" in line)
moves = {start: 0}
queue = deque([start])
answer = -1
while queue:
    row, col, keys = state = queue.popleft()
    if maze[row][col] == "1":
        answer = moves[state]
        break
    for r, c in ((row, col + 1), (row, col - 1), (row + 1, col), (row - 1, col)):
        if not (0 <= r < rows and 0 <= c < cols) or maze[r][c] == "#":
            continue
        cell = maze[r][c]
        if cell.isupper() and cell.lower() not in keys:
            continue
        after = (r, c, keys | {cell} if cell.islower() else keys)
        if after not in moves:
            moves[after] = moves[state] + 1
            queue.append(after)
print(answer)
