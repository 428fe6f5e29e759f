"""A search over the whole line, where time 0 also means not seen."""

from collections import deque

LIMIT = 100000
n, k = map(int, input().split())
time = [0] * (LIMIT + 1)
queue = deque([n])
while queue:
    x = queue.popleft()
    if x == k:
        print(time[x])
        break
    for nx in (x - 1, x + 1, x * 2):
        if 0 <= nx <= LIMIT and not time[nx]:
            time[nx] = time[x] + 1
            queue.append(nx)
