"""The way to the nearest goal from every place at once."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native, _pickles
from ._results import Route, _Result

if TYPE_CHECKING:
    from ._space import Space


class FlowField(_Result):
    """One search that steers any number of agents to their nearest goals.

    It keeps the map as it was until `update`. Its pickle holds the map and the goals.

    >>> yard = fr.Grid(["...", "..."])
    >>> flow = yard.flow_field((0, 2))
    >>> flow.next([(0, 0), (0, 1), (0, 2)]).tolist()
    [[0, 1], [0, 2], [0, 2]]
    >>> yard.set((0, 1), open=False)
    >>> flow.update()
    >>> flow.distances
    array([[ 4, -1,  0],
           [ 3,  2,  1]], dtype=int32)
    """

    __slots__ = ("_distances", "_engine", "_goals", "_seen", "_space")
    _space: Space[Any, Any]
    _seen: Space[Any, Any]
    _goals: NDArray[np.int64]
    _engine: _native.Flow
    _distances: NDArray[Any] | None

    @classmethod
    def _search(cls, space: Space[Any, Any], goals: NDArray[np.int64]) -> FlowField:
        flow = object.__new__(cls)
        flow.__setstate__(_pickles.saved(space=space, seen=None, goals=goals))
        return flow

    @property
    def distances(self) -> NDArray[Any]:
        """The distance from each place to its nearest goal: int32 with -1, or float64 with inf.

        The array is read-only, and a later `update` leaves it as it is.
        """
        if self._distances is None:
            self._distances = self._engine.distances()
            self._distances.setflags(write=False)
        return self._distances

    def next(self, places: Any) -> NDArray[Any]:
        """The next place of each agent, as an array. One at a goal, or with no route, stays."""
        return self._seen._named(self._engine.next(self._seen._many(places, "places")))

    def route(self, place: Any) -> Route | None:
        """The route that `next` follows from `place` to a goal, or None."""
        return self._seen._route(self._engine.route(self._seen._one(place, "place")))

    def update(self) -> None:
        """Catches up with its grid's `set`s, and then equals a new flow field, bit for bit.

        It repairs only what they change, or searches anew where that is quicker.
        """
        now = self._space._snapshot()
        if now._engine is not self._seen._engine:
            self._engine.update(now._engine)
            self._seen, self._distances = now, None

    def __repr__(self) -> str:
        return f"<FlowField to {len(self._goals)} goal{'s' * (len(self._goals) != 1)}>"

    def _repr_png_(self) -> bytes | None:
        return self._engine.png(self._seen._engine, self._goals)

    def __getstate__(self) -> _pickles.State:
        seen = None if self._seen._engine is self._space._engine else self._seen
        return _pickles.saved(space=self._space, seen=seen, goals=self._goals)

    def __setstate__(self, state: _pickles.State) -> None:
        self._space, self._goals = _pickles.checked(state)["space"], state["goals"]
        self._seen, self._distances = state["seen"] or self._space._snapshot(), None
        self._engine = self._seen._run(_native.Flow, self._seen._engine, self._goals)
