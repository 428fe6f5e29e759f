// N - 1 passes, and then one to look for a cycle.
#include <cstdio>

const int INF = 1000000000;
int from[6000], to[6000], cost[6000];
long long dist[501];

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) scanf("%d %d %d", from + i, to + i, cost + i);
    for (int city = 2; city <= n; city++) dist[city] = INF;
    auto improves = [](int i) {
        return dist[from[i]] != INF && dist[from[i]] + cost[i] < dist[to[i]];
    };
    for (int pass = 0; pass < n - 1; pass++)
        for (int i = 0; i < m; i++)
            if (improves(i)) dist[to[i]] = dist[from[i]] + cost[i];
    for (int i = 0; i < m; i++)
        if (improves(i)) return puts("-1"), 0;
    for (int city = 2; city <= n; city++) printf("%lld\n", dist[city] == INF ? -1LL : dist[city]);
}
