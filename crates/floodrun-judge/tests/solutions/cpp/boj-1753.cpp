// Dijkstra, which skips entries that are out of date.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;
using Entry = pair<int, int>;

const int INF = 1000000000;
vector<Entry> edges[20001];

int main() {
    int n, m, source;
    scanf("%d %d %d", &n, &m, &source);
    for (int u, v, w; m--;) scanf("%d %d %d", &u, &v, &w), edges[u].push_back({v, w});
    vector<int> dist(n + 1, INF);
    priority_queue<Entry, vector<Entry>, greater<Entry>> heap;
    heap.push({dist[source] = 0, source});
    while (!heap.empty()) {
        auto [d, u] = heap.top();
        heap.pop();
        if (d > dist[u]) continue;
        for (auto [v, w] : edges[u])
            if (d + w < dist[v]) heap.push({dist[v] = d + w, v});
    }
    for (int u = 1; u <= n; u++) dist[u] == INF ? puts("INF") : printf("%d\n", dist[u]);
}
