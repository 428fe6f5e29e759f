// Recursion over a matrix of edges.
#include <cstdio>

int n, m;
bool joined[1001][1001], seen[1001];

void visit(int u) {
    seen[u] = true;
    for (int v = 1; v <= n; v++)
        if (joined[u][v] && !seen[v]) visit(v);
}

int main() {
    scanf("%d %d", &n, &m);
    for (int u, v; m--;) scanf("%d %d", &u, &v), joined[u][v] = joined[v][u] = true;
    int count = 0;
    for (int u = 1; u <= n; u++)
        if (!seen[u]) count++, visit(u);
    printf("%d\n", count);
}
