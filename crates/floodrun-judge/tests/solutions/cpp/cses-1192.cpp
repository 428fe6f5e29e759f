// Recursion a million calls deep, which needs far more than a default stack.
#include <cstdio>

char plan[1002][1003];
int dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0};

void fill(int x, int y) {
    plan[x][y] = '#';
    for (int d = 0; d < 4; d++)
        if (plan[x + dx[d]][y + dy[d]] == '.') fill(x + dx[d], y + dy[d]);
}

int main() {
    int n, m, rooms = 0;
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++) scanf("%s", plan[i] + 1);
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            if (plan[i][j] == '.') rooms++, fill(i, j);
    printf("%d\n", rooms);
}
