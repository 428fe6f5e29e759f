"""Prints a run as Markdown tables; with --publish, puts them in the docs and draws the chart."""

from __future__ import annotations

import argparse
import platform
import re
import subprocess
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

from chart import draw_chart
from results import Results, Row, mean_ratio, times

ROOT = Path(__file__).resolve().parents[2]
PEERS = [
    "scipy",
    "scikit-image",
    "tcod",
    "pyastar2d",
    "connected-components-3d",
    "opencv-python-headless",
]
FAMILIES = ["open", "rand10", "rand30", "blocks", "rooms", "maze"]


def table(headings: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    every = [headings, ["---"] * len(headings), *lines]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in every)


def amount(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def lowest(rows: list[Row]) -> str:
    row = min(rows, key=lambda row: row.ratio)
    return f"{times(row.ratio)} ({row.input})" if len(rows) > 1 else ""


def machine() -> str:
    cpus = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    facts = dict(re.findall(r"^(model name|cpu family|cpu cores)\s*: (.*)$", cpus, re.MULTILINE))
    cpu = (
        "{model name} (family {cpu family}), {cpu cores} cores".format_map(facts)
        if len(facts) == 3
        else ""
    )
    rust = subprocess.check_output(["rustc", "--version"], text=True).split()[1]
    crates = re.findall(
        r'name = "(pathfinding|petgraph)"\nversion = "(.*)"', (ROOT / "Cargo.lock").read_text()
    )
    peers = ", ".join(
        " ".join(peer) for peer in [*((name, version(name)) for name in PEERS), *crates]
    )
    return (
        f"Hardware: {cpu or platform.processor()}; {platform.system()} on {platform.machine()}.\n"
        f"Software: Rust {rust}, Python {platform.python_version()}, {peers}."
    )


def targets(results: Results) -> str:
    lines = []
    for target, rows in results.by_target():
        mean, least = mean_ratio(rows), min(row.ratio for row in rows)
        met = mean >= target.mean and least >= (target.least or 0)
        wanted = f"{target.mean:g}×" + (f", {target.least:g}×" if target.least else "")
        lines.append(
            [
                target.title,
                target.peer,
                f"**{times(mean)}**",
                lowest(rows),
                wanted,
                "met" if met else "**missed**",
            ]
        )
    return table(["Job", "Peer", "Mean", "Lowest", "Target: mean, lowest", ""], lines)


def milliseconds(results: Results) -> str:
    def pair(row: Row) -> str:
        return f"{amount(row.ours_ms)} / {amount(row.peer_ms)}"

    found = results.by_target()
    families = [
        [t.title, t.peer, *map(pair, rows)]
        for t, rows in found
        if [row.input for row in rows] == FAMILIES
    ]
    single = [
        [t.title, t.peer, rows[0].input, pair(rows[0])] for t, rows in found if len(rows) == 1
    ]
    by_family = table(["Job", "Peer", *FAMILIES], families)
    return f"{by_family}\n\n{table(['Job', 'Peer', 'Input', 'ms'], single)}"


def other_jobs(results: Results) -> str:
    shown = {(target.job, target.peer) for target, _ in results.by_target()}
    jobs = dict.fromkeys((row.job, row.peer) for row in results.rows)
    others = [
        (job, peer, results.rows_of(job, peer)) for job, peer in jobs if (job, peer) not in shown
    ]
    lines = [
        [job, peer, str(len(rows)), times(mean_ratio(rows)), lowest(rows)]
        for job, peer, rows in others
    ]
    return table(["Job", "Peer", "Inputs", "Mean", "Lowest"], lines)


def losses(results: Results) -> str:
    lost = sorted((row for row in results.rows if row.ratio < 1), key=lambda row: row.ratio)
    lines = [
        [r.job, r.input, r.peer, f"{amount(r.ours_ms)} / {amount(r.peer_ms)}", times(r.ratio)]
        for r in lost
    ]
    count = f"floodrun is slower in {len(lost)} of {len(results.rows)} rows."
    return f"{count}\n\n{table(['Job', 'Input', 'Peer', 'ms', 'Ratio'], lines)}" if lost else count


def figures(results: Results) -> str:
    lines = []
    for job, unit in dict.fromkeys((figure.job, figure.unit) for figure in results.figures):
        found = [f for f in results.figures if (f.job, f.unit) == (job, unit)]
        lines.append([job, unit, "; ".join(f"{f.input}: {amount(f.value)}" for f in found)])
    return table(["Measure", "Unit", "By input"], lines)


def headlines(results: Results) -> str:
    lines = [[title, peer, times(ratio)] for title, peer, ratio in results.headlines()]
    return table(["Job", "Peer", "floodrun is faster by"], lines)


def fill(path: Path, parts: dict[str, str]) -> None:
    """Replaces what stands between `<!-- bench: NAME -->` and `<!-- end -->`."""
    marked = re.compile(r"(<!-- bench: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    text = marked.sub(
        lambda match: f"{match[1]}{parts[match[2]]}\n{match[3]}", path.read_text(encoding="utf-8")
    )
    path.write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("--publish", action="store_true")
    arguments = parser.parse_args()
    results = Results.load(arguments.results)
    parts = {
        part.__name__: part(results)
        for part in (milliseconds, other_jobs, figures, losses, targets)
    }
    print("", machine(), *parts.values(), sep="\n\n")
    if arguments.publish:
        fill(ROOT / "docs/performance.md", parts | {"machine": machine()})
        fill(ROOT / "README.md", {"headlines": headlines(results)})
        draw_chart(results.headlines(), ROOT / "docs/images/speed.svg")


if __name__ == "__main__":
    main()
