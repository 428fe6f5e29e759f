"""Distances to every city, then those at K."""

import sys
from collections import deque

n, m, k, x = map(int, sys.stdin.readline().split())
graph = [[] for _ in range(n + 1)]
for _ in range(m):
    a, b = map(int, sys.stdin.readline().split())
    graph[a].append(b)
distance = [-1] * (n + 1)
distance[x] = 0
queue = deque([x])
while queue:
    now = queue.popleft()
    for city in graph[now]:
        if distance[city] == -1:
            distance[city] = distance[now] + 1
            queue.append(city)
cities = [city for city in range(1, n + 1) if distance[city] == k]
print(*cities or [-1], sep="\n")
