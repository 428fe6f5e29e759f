// Fills the whole board for each case.
#include <cstdio>
#include <cstring>
#include <queue>

int dist[300][300];
int dx[] = {1, 2, 2, 1, -1, -2, -2, -1}, dy[] = {2, 1, -1, -2, -2, -1, 1, 2};

int main() {
    int cases, side, sx, sy, gx, gy;
    for (scanf("%d", &cases); cases--;) {
        scanf("%d %d %d %d %d", &side, &sx, &sy, &gx, &gy);
        memset(dist, -1, sizeof dist);
        std::queue<std::pair<int, int>> q;
        q.push({sx, sy}), dist[sx][sy] = 0;
        for (; !q.empty(); q.pop())
            for (int d = 0; d < 8; d++) {
                auto [x, y] = q.front();
                int nx = x + dx[d], ny = y + dy[d];
                if (nx < 0 || ny < 0 || nx >= side || ny >= side || dist[nx][ny] >= 0) continue;
                dist[nx][ny] = dist[x][y] + 1, q.push({nx, ny});
            }
        printf("%d\n", dist[gx][gy]);
    }
}
