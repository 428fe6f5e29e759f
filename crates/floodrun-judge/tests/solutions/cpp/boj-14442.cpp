// A mark for each cell and each count of broken walls.
#include <cstdio>
#include <queue>

struct State {
    int x, y, broken, cells;
};
char a[1000][1001];
bool seen[1000][1000][11];
int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};

int main() {
    int n, m, k;
    scanf("%d %d %d", &n, &m, &k);
    for (int i = 0; i < n; i++) scanf("%s", a[i]);
    std::queue<State> q;
    q.push({0, 0, 0, 1}), seen[0][0][0] = true;
    for (; !q.empty(); q.pop()) {
        State s = q.front();
        if (s.x == n - 1 && s.y == m - 1) return printf("%d\n", s.cells), 0;
        for (int d = 0; d < 4; d++) {
            int x = s.x + dx[d], y = s.y + dy[d];
            if (x < 0 || y < 0 || x >= n || y >= m) continue;
            int broken = s.broken + (a[x][y] == '1');
            if (broken > k || seen[x][y][broken]) continue;
            seen[x][y][broken] = true, q.push({x, y, broken, s.cells + 1});
        }
    }
    puts("-1");
}
