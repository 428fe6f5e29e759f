// Prints the route by recursion, with a space after every position.
#include <cstdio>
#include <queue>

int n, k, seconds[100001], parent[100001];

void print(int x) {
    if (x != n) print(parent[x]);
    printf("%d ", x);
}

int main() {
    scanf("%d %d", &n, &k);
    std::queue<int> q;
    q.push(n), seconds[n] = 1;
    for (; !q.empty(); q.pop()) {
        int x = q.front();
        for (int next : {x + 1, x - 1, 2 * x}) {
            if (next < 0 || next > 100000 || seconds[next]) continue;
            seconds[next] = seconds[x] + 1, parent[next] = x, q.push(next);
        }
    }
    printf("%d\n", seconds[k] - 1);
    print(k);
}
