"""Parents in a dictionary."""

from collections import deque

n, k = map(int, input().split())
parent = {n: None}
queue = deque([n])
while k not in parent:
    x = queue.popleft()
    for nx in (x * 2, x + 1, x - 1):
        if 0 <= nx <= 100000 and nx not in parent:
            parent[nx] = x
            queue.append(nx)
route = [k]
while parent[route[-1]] is not None:
    route.append(parent[route[-1]])
print(len(route) - 1)
print(*reversed(route))
