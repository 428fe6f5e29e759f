"""Changes a cell, then finds a short route, from Python, beside tcod's A*."""

from __future__ import annotations

from typing import Any

import numpy as np
import tcod.path
from timing import Peer, Report, run

import floodrun as fr

SIDE = 1000
START, GOAL, DOOR = (500, 490), (500, 510), (500, 500)


def edits(report: Report) -> None:
    """Each run closes a cell on the way and opens it again, with a route after each edit."""

    def compare(name: str, costs: Any, grid: fr.Grid, values: list[dict[str, Any]]) -> None:
        def ours() -> list[Any]:
            routes = []
            for value in values:
                grid.set(DOOR, **value)
                routes.append(grid.path(START, GOAL))
            return routes

        # It reads the array as it is at each call.
        finder = tcod.path.AStar(costs, diagonal=0)

        def theirs() -> list[Any]:
            routes = []
            for cost in 0, 1:
                costs[DOOR] = cost
                routes.append(finder.get_path(*START, *GOAL))
            return routes

        def agrees(routes: list[Any], others: list[Any]) -> bool:
            lengths = [sum(int(costs[cell]) for cell in other) for other in others]
            return [route.length for route in routes] == lengths

        report.compare("Edit, then a short route", name, ours, "tcod", Peer("tcod", theirs, agrees))

    ones = np.ones((SIDE, SIDE), np.int8)
    compare("open", ones, fr.Grid(ones), [{"open": False}, {"open": True}])
    noise = np.random.default_rng(1).integers(1, 4, (SIDE, SIDE), np.int8)
    compare("costs 1 to 3", noise, fr.Grid.from_costs(noise), [{"open": False}, {"cost": 1}])


if __name__ == "__main__":
    run(edits)
