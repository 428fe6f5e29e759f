// Digits read one at a time, and a queue in an array.
#include <cstdio>

int n, m, maze[102][102], dist[102][102], qx[10000], qy[10000];
int dx[] = {-1, 1, 0, 0}, dy[] = {0, 0, -1, 1};

int main() {
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) scanf("%1d", &maze[i][j]);
    qx[0] = qy[0] = dist[1][1] = 1;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int d = 0; d < 4; d++) {
            int x = qx[head] + dx[d], y = qy[head] + dy[d];
            if (!maze[x][y] || dist[x][y]) continue;
            dist[x][y] = dist[qx[head]][qy[head]] + 1;
            qx[tail] = x, qy[tail++] = y;
        }
    printf("%d", dist[n][m]);
}
