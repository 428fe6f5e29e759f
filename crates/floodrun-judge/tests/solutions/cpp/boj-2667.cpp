// A breadth-first search from each house that is not yet seen.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

char a[25][26];
bool seen[25][25];
int n, dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};

int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%s", a[i]);
    vector<int> sizes;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            if (a[i][j] == '0' || seen[i][j]) continue;
            queue<pair<int, int>> q;
            q.push({i, j});
            seen[i][j] = true;
            int size = 0;
            for (; !q.empty(); q.pop(), size++)
                for (int d = 0; d < 4; d++) {
                    int x = q.front().first + dx[d], y = q.front().second + dy[d];
                    if (x < 0 || y < 0 || x >= n || y >= n) continue;
                    if (a[x][y] == '1' && !seen[x][y]) seen[x][y] = true, q.push({x, y});
                }
            sizes.push_back(size);
        }
    sort(sizes.begin(), sizes.end());
    printf("%zu\n", sizes.size());
    for (int size : sizes) printf("%d\n", size);
}
