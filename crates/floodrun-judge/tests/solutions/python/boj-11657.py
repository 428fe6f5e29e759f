"""N passes, of which the last must change nothing."""

FAR = 10**9

cities, count = map(int, input().split())
buses = [list(map(int, input().split())) for _ in range(count)]
times = [FAR] * (cities + 1)
times[1] = 0
fell = False
for _ in range(cities):
    fell = False
    for start, end, time in buses:
        if times[start] != FAR and times[start] + time < times[end]:
            times[end] = times[start] + time
            fell = True
if fell:
    print(-1)
else:
    for time in times[2:]:
        print(time if time < FAR // 2 else -1)
