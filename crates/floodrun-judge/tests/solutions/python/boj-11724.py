"""Recursion, with its limit raised."""

import sys

sys.setrecursionlimit(10**6)
n, m = map(int, sys.stdin.readline().split())
graph = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v = map(int, sys.stdin.readline().split())
    graph[u].append(v)
    graph[v].append(u)
visited = [False] * (n + 1)


def visit(node):
    visited[node] = True
    for other in graph[node]:
        if not visited[other]:
            visit(other)


count = 0
for node in range(1, n + 1):
    if not visited[node]:
        visit(node)
        count += 1
print(count)
