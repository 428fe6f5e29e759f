"""boj-18352."""

nodes, count, radius, source = map(int, input().split())
roads: list[list[int]] = [[] for _ in range(nodes + 1)]
for _ in range(count):
    start, end = map(int, input().split())
    roads[start].append(end)
seen = [False] * (nodes + 1)
seen[source] = True
ring = [source]
for _ in range(radius):
    reached = {end for start in ring for end in roads[start] if not seen[end]}
    for end in reached:
        seen[end] = True
    ring = sorted(reached)
print(*ring or [-1], sep="\n")
