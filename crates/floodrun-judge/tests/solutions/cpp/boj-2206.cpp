// A search from each corner, joined at the best cell.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

const int INF = 100000000;
char a[1000][1001];
int n, m, dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};

vector<vector<int>> cells_from(int sx, int sy) {
    vector dist(n, vector<int>(m, INF));
    queue<pair<int, int>> q;
    q.push({sx, sy}), dist[sx][sy] = 1;
    for (; !q.empty(); q.pop())
        for (int d = 0; d < 4; d++) {
            auto [x, y] = q.front();
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= n || ny >= m) continue;
            if (dist[nx][ny] <= dist[x][y] + 1) continue;
            dist[nx][ny] = dist[x][y] + 1;
            if (a[nx][ny] == '0') q.push({nx, ny});
        }
    return dist;
}

int main() {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) scanf("%s", a[i]);
    auto there = cells_from(0, 0), back = cells_from(n - 1, m - 1);
    int best = INF;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) best = min(best, there[i][j] + back[i][j] - 1);
    printf("%d\n", best == INF ? -1 : best);
}
