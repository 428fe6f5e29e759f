"""Times floodrun and its peers in turn, once their answers agree."""

from __future__ import annotations

import argparse
import json
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

LEAST_RUNS = 2
"""After the run whose answers are compared, each side runs at least this often."""
ROW_SECONDS = 0.2
now = time.thread_time if "BENCH_CPU_TIME" in os.environ else time.perf_counter
"""This thread's CPU time is disturbed less by a busy machine, but misses other threads' work."""


@dataclass
class Peer:
    name: str
    run: Callable[[], Any]
    agrees: Callable[[Any, Any], bool]
    """Whether floodrun's answer and this peer's mean the same."""


@dataclass
class Report:
    only: str = ""
    rows: list[dict[str, Any]] = field(default_factory=list)
    figures: list[dict[str, Any]] = field(default_factory=list)

    def wants(self, job: str, name: str) -> bool:
        """Whether `--only` lets this row run. Ask before building a costly input."""
        return self.only in f"{job} {name}"

    def compare(
        self, job: str, name: str, ours: Callable[[], Any], label: str, *peers: Peer
    ) -> None:
        """Records the best run of ours, and the best run of whichever peer is fastest."""
        if not self.wants(job, name):
            return
        sides = [ours, *(peer.run for peer in peers)]
        answers, best = zip(*map(timed, sides), strict=True)
        for peer, expected in zip(peers, answers[1:], strict=True):
            if not peer.agrees(answers[0], expected):
                raise SystemExit(f"{job} on {name}: floodrun and {peer.name} disagree")
        del answers, expected
        started, runs = time.perf_counter(), 0
        while runs < LEAST_RUNS or time.perf_counter() - started < ROW_SECONDS:
            best = tuple(map(min, best, (timed(side)[1] for side in sides)))
            runs += 1
        ours_ms, peer_ms = best[0], min(best[1:])
        fastest = peers[best.index(peer_ms, 1) - 1].name
        times = f"{ours_ms:>12.4f} {peer_ms:>12.4f} {peer_ms / ours_ms:>8.2f}×"
        print(f"{job:<34} {name:<18} {times}  {fastest}", flush=True)
        threads = os.environ.get("RAYON_NUM_THREADS")
        row = {"job": job, "input": name, "peer": label}
        self.rows.append(row | {"ours_ms": ours_ms, "peer_ms": peer_ms, "threads": threads})

    def figure(self, job: str, name: str, value: float, unit: str) -> None:
        """Records a measurement that has no peer."""
        print(f"{job:<34} {name:<18} {value:>12.3f} {unit}", flush=True)
        self.figures.append({"job": job, "input": name, "value": value, "unit": unit})


def timed(job: Callable[[], Any]) -> tuple[Any, float]:
    """The answer, and the milliseconds that it took. Allocating it is timed; freeing it is not."""
    started = now()
    answer = job()
    return answer, (now() - started) * 1e3


def run(*groups: Callable[[Report], None]) -> None:
    """The command line of a script: the same as that of the benchmark in Rust."""
    by_name = {group.__name__: group for group in groups}
    parser = argparse.ArgumentParser()
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(by_name)}; all by default")
    parser.add_argument("--only", default="", help="run only the rows that hold this text")
    parser.add_argument("--json", type=Path, help="also write the rows to this file")
    arguments = parser.parse_args()
    report = Report(arguments.only)
    for name in arguments.groups or by_name:
        by_name[name](report)
    if arguments.json:
        results = {"rows": report.rows, "figures": report.figures}
        arguments.json.write_text(json.dumps(results), encoding="utf-8")
