// The keys are bits.
#include <cstdio>
#include <queue>

struct State {
    int x, y, keys, moves;
};
char a[52][53];
bool seen[52][52][64];
int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    std::queue<State> q;
    for (int i = 1; i <= n; i++) {
        scanf("%s", a[i] + 1);
        for (int j = 1; j <= m; j++)
            if (a[i][j] == '0') q.push({i, j, 0, 0}), seen[i][j][0] = true;
    }
    for (; !q.empty(); q.pop()) {
        State s = q.front();
        if (a[s.x][s.y] == '1') return printf("%d\n", s.moves), 0;
        for (int d = 0; d < 4; d++) {
            int x = s.x + dx[d], y = s.y + dy[d], keys = s.keys;
            char cell = a[x][y];
            if (cell == 0 || cell == '#') continue;
            if ('a' <= cell && cell <= 'f') keys |= 1 << (cell - 'a');
            if ('A' <= cell && cell <= 'F' && !(keys >> (cell - 'A') & 1)) continue;
            if (!seen[x][y][keys]) seen[x][y][keys] = true, q.push({x, y, keys, s.moves + 1});
        }
    }
    puts("-1");
}
