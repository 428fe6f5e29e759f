// Days in an array of their own, read with a slow cin.
#include <iostream>
#include <queue>
using namespace std;

int box[1000][1000], day[1000][1000], dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};

int main() {
    int n, m, last = 0;
    cin >> m >> n;
    queue<pair<int, int>> q;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            cin >> box[i][j];
            if (box[i][j] == 1) q.push({i, j});
            if (box[i][j] == 0) day[i][j] = -1;
        }
    while (!q.empty()) {
        auto [x, y] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= n || ny >= m || day[nx][ny] >= 0) continue;
            day[nx][ny] = day[x][y] + 1, q.push({nx, ny});
        }
    }
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++) {
            if (day[i][j] == -1) return cout << -1, 0;
            last = max(last, day[i][j]);
        }
    cout << last;
}
