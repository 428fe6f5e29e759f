// Each cell remembers the move that entered it.
#include <algorithm>
#include <iostream>
#include <queue>
using namespace std;

char a[1000][1000];
bool seen[1000][1000];
int came[1000][1000], dx[] = {0, 0, -1, 1}, dy[] = {-1, 1, 0, 0};

int main() {
    int n, m, sx, sy, x, y;
    cin >> n >> m;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            cin >> a[i][j];
            if (a[i][j] == 'A') sx = i, sy = j;
            if (a[i][j] == 'B') x = i, y = j;
        }
    queue<pair<int, int>> q;
    q.push({sx, sy}), seen[sx][sy] = true;
    while (!q.empty()) {
        auto [cx, cy] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int nx = cx + dx[d], ny = cy + dy[d];
            if (nx < 0 || ny < 0 || nx >= n || ny >= m) continue;
            if (a[nx][ny] == '#' || seen[nx][ny]) continue;
            seen[nx][ny] = true;
            came[nx][ny] = d, q.push({nx, ny});
        }
    }
    if (!seen[x][y]) return cout << "NO", 0;
    string route;
    while (x != sx || y != sy) {
        int d = came[x][y];
        route += "LRUD"[d], x -= dx[d], y -= dy[d];
    }
    reverse(route.begin(), route.end());
    cout << "YES\n" << route.size() << '\n' << route;
}
