"""Times floodrun and its peers in turn, once their answers agree."""

from __future__ import annotations

import json
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

LEAST_RUNS = 3
ROW_SECONDS = 0.5


@dataclass
class Peer:
    name: str
    run: Callable[[], Any]
    agrees: Callable[[Any, Any], bool]
    """Whether floodrun's answer and this peer's mean the same."""


@dataclass
class Report:
    group: str
    rows: list[dict[str, Any]] = field(default_factory=list)
    figures: list[dict[str, Any]] = field(default_factory=list)

    def compare(
        self, job: str, name: str, ours: Callable[[], Any], label: str, *peers: Peer
    ) -> None:
        """Records the best run of ours, and the best run of whichever peer is fastest."""
        answer = ours()
        for peer in peers:
            if not peer.agrees(answer, peer.run()):
                raise SystemExit(f"{job} on {name}: floodrun and {peer.name} disagree")
        del answer
        sides = [ours, *(peer.run for peer in peers)]
        best = [math.inf] * len(sides)
        started, runs = time.perf_counter(), 0
        while runs < LEAST_RUNS or time.perf_counter() - started < ROW_SECONDS:
            best = [min(known, milliseconds(side)) for known, side in zip(best, sides, strict=True)]
            runs += 1
        ours_ms, peer_ms = best[0], min(best[1:])
        fastest = peers[best.index(peer_ms, 1) - 1].name
        times = f"{ours_ms:>12.4f} {peer_ms:>12.4f} {peer_ms / ours_ms:>8.2f}×"
        print(f"{job:<28} {name:<18} {times}  {fastest}", flush=True)
        row = {"group": self.group, "job": job, "input": name, "peer": label}
        self.rows.append(row | {"ours_ms": ours_ms, "peer_ms": peer_ms})

    def figure(self, job: str, name: str, value: float, unit: str) -> None:
        """Records a measurement that has no peer."""
        print(f"{job:<28} {name:<18} {value:>12.3f} {unit}", flush=True)
        self.figures.append({"job": job, "input": name, "value": value, "unit": unit})

    def save(self, path: Path) -> None:
        path.write_text(json.dumps({"rows": self.rows, "figures": self.figures}), encoding="utf-8")


def milliseconds(job: Callable[[], Any]) -> float:
    """Allocating the answer is timed; freeing it is not."""
    started = time.perf_counter()
    answer = job()
    elapsed = time.perf_counter() - started
    del answer
    return elapsed * 1e3
