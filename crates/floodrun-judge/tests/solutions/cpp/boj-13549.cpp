// Dijkstra, with negated times in a max-heap.
#include <cstdio>
#include <queue>

bool done[100001];

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    std::priority_queue<std::pair<int, int>> heap;
    heap.push({0, n});
    while (true) {
        auto [time, x] = heap.top();
        heap.pop();
        if (x == k) return printf("%d\n", -time), 0;
        if (x < 0 || x > 100000 || done[x]) continue;
        done[x] = true;
        heap.push({time, 2 * x}), heap.push({time - 1, x - 1}), heap.push({time - 1, x + 1});
    }
}
