// Stops at K, and sorts what it found. It reads with a slow cin and flushes every line.
#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

vector<int> roads[300001];
bool seen[300001];

int main() {
    int n, m, k, x;
    cin >> n >> m >> k >> x;
    for (int a, b; m--;) cin >> a >> b, roads[a].push_back(b);
    vector<int> found;
    queue<pair<int, int>> q;
    q.push({x, 0});
    seen[x] = true;
    for (; !q.empty(); q.pop()) {
        auto [city, distance] = q.front();
        if (distance == k) found.push_back(city);
        else
            for (int next : roads[city])
                if (!seen[next]) seen[next] = true, q.push({next, distance + 1});
    }
    sort(found.begin(), found.end());
    if (found.empty()) cout << -1 << endl;
    for (int city : found) cout << city << endl;
}
