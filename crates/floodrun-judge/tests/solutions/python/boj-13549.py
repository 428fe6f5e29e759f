"""Marks on push, which is right with this order of moves."""

from collections import deque

n, k = map(int, input().split())
time = [-1] * 100001
time[n] = 0
queue = deque([n])
while time[k] < 0:
    x = queue.popleft()
    if 2 * x <= 100000 and time[2 * x] < 0:
        time[2 * x] = time[x]
        queue.appendleft(2 * x)
    for nx in (x - 1, x + 1):
        if 0 <= nx <= 100000 and time[nx] < 0:
            time[nx] = time[x] + 1
            queue.append(nx)
print(time[k])
