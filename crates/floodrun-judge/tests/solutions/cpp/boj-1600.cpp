// One table for steps and leaps, and a mark for each count of leaps.
#include <cstdio>
#include <queue>

struct State {
    int x, y, leaps, moves;
};
int a[200][200];
bool seen[200][200][31];
int dx[] = {1, -1, 0, 0, -2, -1, 1, 2, 2, 1, -1, -2};
int dy[] = {0, 0, 1, -1, 1, 2, 2, 1, -1, -2, -2, -1};

int main() {
    int k, w, h;
    scanf("%d %d %d", &k, &w, &h);
    for (int i = 0; i < h; i++)
        for (int j = 0; j < w; j++) scanf("%d", &a[i][j]);
    std::queue<State> q;
    q.push({0, 0, 0, 0}), seen[0][0][0] = true;
    for (; !q.empty(); q.pop()) {
        State s = q.front();
        if (s.x == h - 1 && s.y == w - 1) return printf("%d\n", s.moves), 0;
        for (int d = 0; d < (s.leaps < k ? 12 : 4); d++) {
            int x = s.x + dx[d], y = s.y + dy[d], leaps = s.leaps + (d >= 4);
            if (x < 0 || y < 0 || x >= h || y >= w || a[x][y] || seen[x][y][leaps]) continue;
            seen[x][y][leaps] = true, q.push({x, y, leaps, s.moves + 1});
        }
    }
    puts("-1");
}
