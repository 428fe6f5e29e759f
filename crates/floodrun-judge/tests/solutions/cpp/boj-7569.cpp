// The day travels in the queue.
#include <cstdio>
#include <queue>

struct Tomato {
    int z, x, y, day;
};
int box[100][100][100];
int dz[] = {0, 0, 0, 0, 1, -1}, dx[] = {1, -1, 0, 0, 0, 0}, dy[] = {0, 0, 1, -1, 0, 0};

int main() {
    int m, n, h, unripe = 0, last = 0;
    scanf("%d %d %d", &m, &n, &h);
    std::queue<Tomato> q;
    for (int z = 0; z < h; z++)
        for (int x = 0; x < n; x++)
            for (int y = 0; y < m; y++) {
                scanf("%d", &box[z][x][y]);
                unripe += box[z][x][y] == 0;
                if (box[z][x][y] == 1) q.push({z, x, y, 0});
            }
    for (; !q.empty(); q.pop()) {
        Tomato t = q.front();
        last = t.day;
        for (int d = 0; d < 6; d++) {
            int z = t.z + dz[d], x = t.x + dx[d], y = t.y + dy[d];
            if (z < 0 || x < 0 || y < 0 || z >= h || x >= n || y >= m || box[z][x][y]) continue;
            box[z][x][y] = 1, unripe--, q.push({z, x, y, t.day + 1});
        }
    }
    printf("%d\n", unripe ? -1 : last);
}
