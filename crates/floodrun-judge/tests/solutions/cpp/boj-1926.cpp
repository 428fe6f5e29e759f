// Recursion that erases each cell as it counts it.
#include <cstdio>

int n, m, paper[502][502];

int erase(int x, int y) {
    if (!paper[x][y]) return 0;
    paper[x][y] = 0;
    return 1 + erase(x + 1, y) + erase(x - 1, y) + erase(x, y + 1) + erase(x, y - 1);
}

int main() {
    scanf("%d %d", &n, &m);
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++) scanf("%d", &paper[i][j]);
    int count = 0, largest = 0;
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
            if (int size = erase(i, j)) count++, largest = size > largest ? size : largest;
    printf("%d\n%d\n", count, largest);
}
