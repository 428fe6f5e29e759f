"""The README's chart of headline ratios."""

from __future__ import annotations

from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure
from results import times


def draw_chart(headlines: list[tuple[str, str, float]], path: Path) -> None:
    bars = sorted(headlines, key=lambda bar: bar[2])
    ratios = [ratio for _, _, ratio in bars]
    figure = Figure(figsize=(8.6, 0.8 + 0.32 * len(bars)), layout="constrained")
    axes = figure.subplots()
    labels = [f"{title} vs {peer}" for title, peer, _ in bars]
    drawn = axes.barh(labels, [ratio - 1 for ratio in ratios], left=1, height=0.62, color="#0072b2")
    axes.bar_label(drawn, list(map(times, ratios)), padding=4, fontweight="bold")
    axes.set_xscale("log")
    axes.set_xlim(1, 1.8 * max(ratios))
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.set_xlabel("times as fast as the peer (log scale)")
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right"]].set_visible(False)
    # Text stays text, and the same figures give the same file.
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "floodrun"}):
        figure.savefig(path, metadata={"Date": None})
