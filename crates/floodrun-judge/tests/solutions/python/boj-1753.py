"""Dijkstra, which fixes a node when it first leaves the heap."""

from heapq import heappop, heappush

nodes, count = map(int, input().split())
heap = [(0, int(input()))]
roads: list[dict[int, int]] = [{} for _ in range(nodes + 1)]
for _ in range(count):
    start, end, weight = map(int, input().split())
    roads[start][end] = min(weight, roads[start].get(end, weight))
distances: dict[int, int] = {}
while heap:
    distance, node = heappop(heap)
    if node not in distances:
        distances[node] = distance
        for end, weight in roads[node].items():
            heappush(heap, (distance + weight, end))
for node in range(1, nodes + 1):
    print(distances.get(node, "INF"))
