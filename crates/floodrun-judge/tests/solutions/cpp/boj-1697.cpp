// Times in an array twice as long as the line.
#include <cstdio>
#include <queue>

const int END = 200000;
int seconds[END + 1];

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    std::queue<int> q;
    q.push(n), seconds[n] = 1;
    for (; !q.empty(); q.pop()) {
        int x = q.front();
        for (int next : {x - 1, x + 1, 2 * x})
            if (next >= 0 && next <= END && !seconds[next])
                seconds[next] = seconds[x] + 1, q.push(next);
    }
    printf("%d\n", seconds[k] - 1);
}
