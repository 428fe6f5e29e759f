// Recursion, with marks that are cleared for each chart.
#include <cstdio>
#include <cstring>

int w, h, land[50][50];
bool seen[50][50];
int dx[] = {-1, -1, -1, 0, 0, 1, 1, 1}, dy[] = {-1, 0, 1, -1, 1, -1, 0, 1};

void visit(int x, int y) {
    if (x < 0 || y < 0 || x >= h || y >= w || !land[x][y] || seen[x][y]) return;
    seen[x][y] = true;
    for (int d = 0; d < 8; d++) visit(x + dx[d], y + dy[d]);
}

int main() {
    while (scanf("%d %d", &w, &h) == 2 && w) {
        memset(seen, 0, sizeof seen);
        for (int i = 0; i < h; i++)
            for (int j = 0; j < w; j++) scanf("%d", &land[i][j]);
        int islands = 0;
        for (int i = 0; i < h; i++)
            for (int j = 0; j < w; j++)
                if (land[i][j] && !seen[i][j]) islands++, visit(i, j);
        printf("%d\n", islands);
    }
}
