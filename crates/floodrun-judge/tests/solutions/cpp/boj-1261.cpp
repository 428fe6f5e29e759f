// A plain queue that takes a cell again whenever it comes nearer.
#include <cstdio>
#include <queue>

int a[100][100], walls[100][100], dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};

int main() {
    int n, m;
    scanf("%d %d", &m, &n);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) scanf("%1d", &a[i][j]), walls[i][j] = 987654321;
    std::queue<std::pair<int, int>> q;
    q.push({0, 0}), walls[0][0] = 0;
    for (; !q.empty(); q.pop())
        for (int d = 0; d < 4; d++) {
            auto [x, y] = q.front();
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= n || ny >= m) continue;
            if (walls[nx][ny] <= walls[x][y] + a[nx][ny]) continue;
            walls[nx][ny] = walls[x][y] + a[nx][ny], q.push({nx, ny});
        }
    printf("%d\n", walls[n - 1][m - 1]);
}
