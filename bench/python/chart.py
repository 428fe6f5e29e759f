"""The README's chart of headline ratios."""

from __future__ import annotations

from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure
from results import Headline, times


def draw_chart(headlines: list[Headline], path: Path) -> None:
    figure = Figure(figsize=(8.6, 1.1 + 0.5 * len(headlines)), layout="constrained")
    axes = figure.subplots()
    series = [
        ("against the strongest peer", "#0072b2", -0.2, [line.strongest for line in headlines]),
        ("against what people usually use", "#b8c7d1", 0.2, [line.usual for line in headlines]),
    ]
    for label, colour, shift, gains in series:
        places, widths = [at + shift for at in range(len(gains))], [g.ratio - 1 for g in gains]
        bars = axes.barh(places, widths, left=1, height=0.38, color=colour, label=label)
        texts = [f"{times(gain.ratio)} {gain.peer}" for gain in gains]
        axes.bar_label(bars, texts, padding=4, fontweight="bold" if shift < 0 else "normal")
    axes.set_yticks(range(len(headlines)), [line.title for line in headlines])
    axes.set_ylim(len(headlines) - 0.4, -0.6)
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    axes.set_xscale("log")
    least = min(line.strongest.ratio for line in headlines)
    axes.set_xlim(1 if least >= 1 else least / 8, 8 * max(line.usual.ratio for line in headlines))
    axes.xaxis.set_major_formatter("{x:g}×")
    axes.set_xlabel("times as fast as the peer (log scale)")
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right"]].set_visible(False)
    # Text stays text, and the same figures give the same file.
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "floodrun"}):
        figure.savefig(path, metadata={"Date": None})
