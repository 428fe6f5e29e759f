// Minute by minute, on a map with a blank margin.
#include <cstdio>
#include <queue>
using namespace std;

char a[1002][1003];
int dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0};

// Moves one minute on, and tells whether that steps off the map.
bool spread(queue<pair<int, int>>& q, char mark) {
    bool is_out = false;
    for (int n = q.size(); n--; q.pop()) {
        auto [x, y] = q.front();
        for (int d = 0; d < 4; d++) {
            char& cell = a[x + dx[d]][y + dy[d]];
            is_out |= cell == 0;
            if (cell == '.') cell = mark, q.push({x + dx[d], y + dy[d]});
        }
    }
    return is_out;
}

int main() {
    int R, C;
    scanf("%d %d", &R, &C);
    queue<pair<int, int>> fire, walker;
    for (int i = 1; i <= R; i++) {
        scanf("%s", a[i] + 1);
        for (int j = 1; j <= C; j++) {
            if (a[i][j] == 'F') fire.push({i, j});
            if (a[i][j] == 'J') walker.push({i, j});
        }
    }
    for (int time = 1; !walker.empty(); time++) {
        spread(fire, 'F');
        if (spread(walker, 'J')) return printf("%d\n", time), 0;
    }
    puts("IMPOSSIBLE");
}
