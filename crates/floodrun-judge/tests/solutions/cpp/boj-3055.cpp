// Two searches on global arrays: the water's times first, then the walker's.
#include <iostream>
#include <queue>
using namespace std;

const int INF = 1000000000;
int R, C, water[50][50], dist[50][50];
int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};
char a[50][50];

int main() {
    cin >> R >> C;
    queue<pair<int, int>> w, q;
    for (int i = 0; i < R; i++)
        for (int j = 0; j < C; j++) {
            cin >> a[i][j];
            water[i][j] = INF, dist[i][j] = -1;
            if (a[i][j] == '*') water[i][j] = 0, w.push({i, j});
            if (a[i][j] == 'S') dist[i][j] = 0, q.push({i, j});
        }
    for (; !w.empty(); w.pop())
        for (int d = 0; d < 4; d++) {
            auto [x, y] = w.front();
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= R || ny >= C || water[nx][ny] != INF) continue;
            if (a[nx][ny] == 'X' || a[nx][ny] == 'D') continue;
            water[nx][ny] = water[x][y] + 1, w.push({nx, ny});
        }
    for (; !q.empty(); q.pop()) {
        auto [x, y] = q.front();
        if (a[x][y] == 'D') return cout << dist[x][y], 0;
        for (int d = 0; d < 4; d++) {
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= R || ny >= C || dist[nx][ny] >= 0) continue;
            if (a[nx][ny] == 'X' || dist[x][y] + 1 >= water[nx][ny]) continue;
            dist[nx][ny] = dist[x][y] + 1, q.push({nx, ny});
        }
    }
    cout << "KAKTUS";
}
