"""Regions: label each chunk, join the labels that touch across borders, and label again.

Labels must follow reading order over the whole grid, yet no list of all regions is ever made. A
*stretch* is a part of a chunk that is unbroken in that order: usually one of its rows. Each chunk
says how many of its regions begin in each stretch. Summed in reading order, those counts give
every chunk's every region a *ticket*, and tickets ascend as first cells do. Regions that join
keep their lowest ticket, so a label is a ticket less the tickets below it that were given up.
"""

import itertools
import math
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

import dask.array as da
import numpy as np
from numpy.typing import NDArray

from .. import _maps
from .._graph import Graph
from ._tasks import Tasks
from ._terrain import Values, Walls, check_values, checked_array
from ._tiling import Chunk, Direction, Index, Tiling


class _Survey(NamedTuple):
    values: Values
    border: NDArray[np.int32]
    """The chunk's own label for each cell of its border."""
    begun: NDArray[np.int32]
    """How many of its regions have begun before each stretch, and then in all."""


class _Numbering(NamedTuple):
    """How to turn a chunk's own labels into those of the whole grid."""

    begun: NDArray[np.int32]
    labels_before: NDArray[np.int64]
    """How many of the whole grid's regions begin before each stretch."""
    joined: NDArray[np.int32]
    """The chunk's regions that belong to one which begins earlier."""
    joined_to: NDArray[np.int64]

    def table(self) -> NDArray[np.int64]:
        """The final label for each own label, 0 included."""
        is_first = np.ones(self.begun[-1] + 1, dtype=bool)
        is_first[0] = is_first[self.joined] = False
        table = np.cumsum(is_first, dtype=np.int64)
        table[1:] += np.repeat(self.labels_before - table[self.begun[:-1]], np.diff(self.begun))
        table[self.joined] = self.joined_to
        return table


class Regions:
    """The regions of a Dask array, labelled from 1 in order of first appearance; 0 is wall."""

    def __init__(
        self, count: int, cells: da.Array, walls: Walls, numberings: dict[Index, _Numbering]
    ) -> None:
        self._count, self._cells, self._walls, self._numberings = count, cells, walls, numberings

    @property
    def count(self) -> int:
        """How many regions there are."""
        return self._count

    @cached_property
    def labels(self) -> da.Array:
        """Each cell's label, as a lazy array of int64."""
        jobs = {at: partial(_relabel, self._walls, each) for at, each in self._numberings.items()}
        return Tasks(self._cells).array("labels", jobs, np.int64)

    @cached_property
    def sizes(self) -> NDArray[np.int64]:
        """The number of cells in each region: `sizes[i]` belongs to label `i + 1`.

        The first use reads the grid again, and brings a number for each region to the client.
        """
        jobs = dict.fromkeys(self._numberings, partial(_own_sizes, self._walls))
        sizes = np.zeros(self._count + 1, dtype=np.int64)
        for index, own in Tasks(self._cells).run("sizes", jobs).items():
            np.add.at(sizes, self._numberings[index].table()[1:], own.astype(np.int64))
        return sizes[1:]

    def __repr__(self) -> str:
        return f"<Regions: {self._count}, on a Dask array of shape {self._cells.shape}>"


def regions(cells: Any, *, wall: _maps.Wall = None, moves: _maps.Moves = 4) -> Regions:
    """The connected regions of a 2-D or 3-D Dask array, exactly as `Grid.regions` labels them.

    `wall` is as for `Grid`; `moves` is 4, 8 or "octile". The call reads the grid once.

    >>> import dask.array as da
    >>> import floodrun.dask as fd
    >>> found = fd.regions(da.from_array([[1, 0, 0, 1], [0, 1, 0, 1]], chunks=1), moves=8)
    >>> found.count
    2
    >>> found.labels.compute()
    array([[1, 0, 0, 2],
           [0, 1, 0, 2]])
    """
    array, tiling, plain_moves = checked_array(cells, moves)
    # An octile diagonal joins only cells that sides join too.
    walls = Walls.named(wall, array.dtype, 8 if plain_moves == 8 else 4)
    if not tiling.chunks:
        return Regions(0, array, walls, {})
    # Reading order leaves a chunk along the last axis that is cut.
    axis = max((axis for axis, along in enumerate(tiling.sizes) if len(along) > 1), default=0)
    jobs = {index: partial(_survey, walls, chunk, axis) for index, chunk in tiling.chunks.items()}
    surveys = Tasks(array).run("survey", jobs)
    check_values(survey.values for survey in surveys.values())

    before = _tickets_before(tiling, surveys, axis)
    tickets = {index: _border_tickets(survey, before[index]) for index, survey in surveys.items()}
    given_up, kept = _join(tiling, tickets, diagonal=walls.moves == 8)
    numberings = {}
    for index, survey in surveys.items():
        own, first = np.unique(survey.border, return_index=True)
        at = np.searchsorted(given_up, tickets[index][first])
        joined = np.searchsorted(given_up, tickets[index][first], "right") > at
        numberings[index] = _Numbering(
            survey.begun,
            _less_given_up(before[index], given_up),
            own[joined],
            _less_given_up(kept[at[joined]], given_up),
        )
    count = sum(int(survey.begun[-1]) for survey in surveys.values()) - len(given_up)
    return Regions(count, array, walls, numberings)


def _survey(walls: Walls, chunk: Chunk, axis: int, block: NDArray[Any]) -> _Survey:
    labels, _ = walls.grid(walls.read(block)).regions()
    highest = labels.reshape(math.prod(labels.shape[:axis]), -1).max(axis=1)
    begun = np.maximum.accumulate(np.insert(highest, 0, 0))
    return _Survey(walls.inspect(block, chunk), labels.ravel()[chunk.frame.border], begun)


def _relabel(walls: Walls, numbering: _Numbering, block: NDArray[Any]) -> NDArray[np.int64]:
    return numbering.table()[walls.grid(walls.read(block)).regions()[0]]


def _own_sizes(walls: Walls, block: NDArray[Any]) -> NDArray[np.int32]:
    return walls.grid(walls.read(block)).regions()[1].astype(np.int32)


def _tickets_before(
    tiling: Tiling, surveys: dict[Index, _Survey], axis: int
) -> dict[Index, NDArray[np.int64]]:
    """For each chunk, how many tickets are given out before each of its stretches."""
    counts = np.zeros((*map(sum, tiling.sizes[:axis]), len(tiling.sizes[axis])), dtype=np.int64)
    parts: dict[Index, tuple[slice | int, ...]] = {}
    for index, (origin, frame) in tiling.chunks.items():
        leading = (slice(origin[a], origin[a] + frame.shape[a]) for a in range(axis))
        parts[index] = (*leading, index[axis])
        counts[parts[index]] = np.diff(surveys[index].begun).reshape(frame.shape[:axis])
    before = counts.cumsum().reshape(counts.shape) - counts
    return {index: np.ravel(before[part]) for index, part in parts.items()}


def _border_tickets(survey: _Survey, before: NDArray[np.int64]) -> NDArray[np.int64]:
    stretch = np.searchsorted(survey.begun[1:], survey.border)
    return np.where(survey.border > 0, before[stretch] + survey.border - survey.begun[stretch], 0)


def _join(
    tiling: Tiling, tickets: dict[Index, NDArray[np.int64]], diagonal: bool
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The tickets that are given up, ascending, and the one kept in place of each."""
    pairs = [np.empty((0, 2), np.int64)]
    for index, chunk in tiling.chunks.items():
        for direction, other, facing in tiling.neighbours(index):
            if other > index and (diagonal or np.count_nonzero(direction) == 1):
                ours = tickets[index][chunk.frame.facing(direction)]
                pairs += _touching(ours, tickets[other][facing], direction, diagonal)
    nodes, edges = np.unique(np.concatenate(pairs), return_inverse=True)
    groups = Graph.from_edges(edges.reshape(-1, 2)).regions().labels
    _, first = np.unique(groups, return_index=True)
    lowest = nodes[first][groups - 1]
    return nodes[lowest != nodes], lowest[lowest != nodes]


def _touching(
    ours: NDArray[np.int64], theirs: NDArray[np.int64], direction: Direction, diagonal: bool
) -> Iterator[NDArray[np.int64]]:
    """Pairs of tickets, from two faces, edges or corners that meet."""
    level = [(slice(None), slice(None))]
    shifted = [*level, (slice(1, None), slice(None, -1)), (slice(None, -1), slice(1, None))]
    for parts in itertools.product(*(shifted if diagonal and not s else level for s in direction)):
        our_part, their_part = zip(*parts, strict=True)
        pairs = np.stack([ours[our_part].ravel(), theirs[their_part].ravel()], axis=1)
        pairs = pairs[pairs.all(axis=1)]
        yield pairs[np.diff(pairs, axis=0, prepend=0).any(axis=1)]


def _less_given_up(tickets: NDArray[np.int64], given_up: NDArray[np.int64]) -> NDArray[np.int64]:
    return tickets - np.searchsorted(given_up, tickets, "right")
