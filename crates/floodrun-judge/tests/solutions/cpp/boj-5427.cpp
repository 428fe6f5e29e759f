// Global arrays and queues, cleared for each case.
#include <iostream>
#include <queue>
using namespace std;

string a[1000];
int w, h, fire[1000][1000], dist[1000][1000];
int dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
queue<pair<int, int>> f, q;

int solve() {
    q = {};
    for (int i = 0; i < h; i++)
        for (int j = 0; j < w; j++) {
            fire[i][j] = a[i][j] == '*', dist[i][j] = a[i][j] == '@';
            if (fire[i][j]) f.push({i, j});
            if (dist[i][j]) q.push({i, j});
        }
    for (; !f.empty(); f.pop())
        for (int d = 0; d < 4; d++) {
            auto [x, y] = f.front();
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= h || ny >= w) continue;
            if (a[nx][ny] != '#' && !fire[nx][ny]) fire[nx][ny] = fire[x][y] + 1, f.push({nx, ny});
        }
    for (; !q.empty(); q.pop())
        for (int d = 0; d < 4; d++) {
            auto [x, y] = q.front();
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= h || ny >= w) return dist[x][y];
            if (a[nx][ny] == '#' || dist[nx][ny]) continue;
            if (fire[nx][ny] && fire[nx][ny] <= dist[x][y] + 1) continue;
            dist[nx][ny] = dist[x][y] + 1, q.push({nx, ny});
        }
    return 0;
}

int main() {
    int cases;
    for (cin >> cases; cases--;) {
        cin >> w >> h;
        for (int i = 0; i < h; i++) cin >> a[i];
        if (int time = solve()) cout << time << '\n';
        else cout << "IMPOSSIBLE\n";
    }
}
