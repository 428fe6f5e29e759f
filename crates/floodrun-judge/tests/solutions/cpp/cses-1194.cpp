// A recursive search that takes any safe route. It follows the walker's own distances.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int n, m, dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};
vector<string> a;
vector<vector<int>> monster, walker;
string route;

vector<vector<int>> distances(char from) {
    vector dist(n, vector<int>(m, 1e9));
    queue<pair<int, int>> q;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            if (a[i][j] == from) dist[i][j] = 0, q.push({i, j});
    for (; !q.empty(); q.pop())
        for (int d = 0; d < 4; d++) {
            auto [x, y] = q.front();
            int nx = x + dx[d], ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx >= n || ny >= m || a[nx][ny] == '#') continue;
            if (dist[nx][ny] > dist[x][y] + 1) dist[nx][ny] = dist[x][y] + 1, q.push({nx, ny});
        }
    return dist;
}

bool escapes(int x, int y, int time) {
    if (a[x][y] == '#' || walker[x][y] != time || monster[x][y] <= time) return false;
    if (x == 0 || y == 0 || x == n - 1 || y == m - 1) return true;
    a[x][y] = '#';
    for (int d = 0; d < 4; d++) {
        route += "RDLU"[d];
        if (escapes(x + dx[d], y + dy[d], time + 1)) return true;
        route.pop_back();
    }
    return false;
}

int main() {
    cin >> n >> m;
    a.resize(n);
    for (auto& row : a) cin >> row;
    monster = distances('M'), walker = distances('A');
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            if (a[i][j] == 'A' && escapes(i, j, 0))
                return cout << "YES\n" << route.size() << '\n' << route << '\n', 0;
    cout << "NO\n";
}
