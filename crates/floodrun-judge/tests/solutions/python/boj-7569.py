"""Day by day, with a count of the unripe."""

m, n, h = map(int, input().split())
box = [[list(map(int, input().split())) for _ in range(n)] for _ in range(h)]
MOVES = [(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)]
ripe = [(z, x, y) for z in range(h) for x in range(n) for y in range(m) if box[z][x][y] == 1]
unripe = sum(row.count(0) for tray in box for row in tray)
days = 0
while ripe and unripe:
    today, ripe = ripe, []
    for z, x, y in today:
        for dz, dx, dy in MOVES:
            nz, nx, ny = z + dz, x + dx, y + dy
            if 0 <= nz < h and 0 <= nx < n and 0 <= ny < m and box[nz][nx][ny] == 0:
                box[nz][nx][ny] = 1
                ripe.append((nz, nx, ny))
    unripe -= len(ripe)
    days += 1
print(-1 if unripe else days)
