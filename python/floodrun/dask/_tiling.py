"""Where chunks lie, and which of their cells touch.

A chunk's *border* is its cells on the faces that have a neighbour, in reading order. Borders are
all that the client ever holds.
"""

import itertools
import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Index: TypeAlias = tuple[int, ...]
"""A chunk's place among the chunks."""
Direction: TypeAlias = tuple[int, ...]
"""The way to a neighbouring chunk: -1, 0 or 1 along each axis."""


class Frame:
    """A chunk's shape, and how many neighbours (0 or 1) it has before and after on each axis."""

    def __init__(self, shape: Index, before: Index, after: Index) -> None:
        self.shape, self.before, self.after = shape, before, after
        self._facing: dict[Direction, NDArray[np.intp]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Frame, (self.shape, self.before, self.after)

    @cached_property
    def border(self) -> NDArray[np.intp]:
        """The flat index of each cell of the border."""
        faces = [np.empty(0, np.intp)]
        for axis, sides in enumerate(zip(self.before, self.after, strict=True)):
            for step in itertools.compress((-1, 1), sides):
                direction = tuple(step * (other == axis) for other in range(len(self.shape)))
                faces.append(self._slab(direction).ravel())
        return np.unique(np.concatenate(faces))

    def facing(self, direction: Direction) -> NDArray[np.intp]:
        """Where in the border the face, edge or corner that lies in `direction` is."""
        if direction not in self._facing:
            self._facing[direction] = np.searchsorted(self.border, self._slab(direction))
        return self._facing[direction]

    def _slab(self, direction: Direction) -> NDArray[np.intp]:
        ranges = [
            np.arange(size) if step == 0 else np.array([0 if step < 0 else size - 1])
            for step, size in zip(direction, self.shape, strict=True)
        ]
        return np.asarray(np.ravel_multi_index(np.ix_(*ranges), self.shape))

    @property
    def padded_shape(self) -> Index:
        """The shape with a *halo*: the one layer of each neighbour that touches the chunk."""
        return tuple(map(sum, zip(self.before, self.shape, self.after, strict=True)))

    def padded_part(self, direction: Direction | None = None) -> tuple[slice, ...]:
        """Where in the padded chunk the halo of one neighbour lies, or else the chunk itself."""
        steps = direction or (0,) * len(self.shape)
        return tuple(
            {-1: slice(0, 1), 0: slice(first, first + size), 1: slice(-1, None)}[step]
            for step, first, size in zip(steps, self.before, self.shape, strict=True)
        )


class Chunk(NamedTuple):
    origin: Index
    frame: Frame

    def cell(self, flat_index: int) -> Index:
        """A cell of the chunk, as a cell of the whole grid."""
        inside = np.unravel_index(flat_index, self.frame.shape)
        return tuple(int(at) + first for at, first in zip(inside, self.origin, strict=True))


class Tiling:
    """The chunks of a grid. Those that meet only at an edge or a corner touch if `diagonal`."""

    def __init__(self, sizes: tuple[Index, ...], diagonal: bool) -> None:
        self.sizes, self.diagonal = sizes, diagonal
        self._origins = [np.cumsum((0, *along[:-1])) for along in sizes]
        steps = itertools.product((-1, 0, 1), repeat=len(sizes))
        most = len(sizes) if diagonal else 1
        self._directions = [step for step in steps if 0 < np.count_nonzero(step) <= most]

        frames: dict[tuple[Index, Index, Index], Frame] = {}
        self.chunks: dict[Index, Chunk] = {}
        for index in np.ndindex(*map(len, sizes)):
            axes = list(zip(index, sizes, strict=True))
            form = (
                tuple(along[at] for at, along in axes),
                tuple(int(at > 0) for at in index),
                tuple(int(at + 1 < len(along)) for at, along in axes),
            )
            origin = tuple(int(self._origins[axis][at]) for axis, at in enumerate(index))
            self.chunks[index] = Chunk(origin, frames.setdefault(form, Frame(*form)))
        self.most_padded_cells = max(
            (math.prod(f.padded_shape) for f in frames.values()), default=0
        )

    def neighbours(self, index: Index) -> Iterator[tuple[Direction, Index, NDArray[np.intp]]]:
        """Each neighbour, with where in its own border the cells that face this chunk are."""
        for direction in self._directions:
            other = tuple(at + step for at, step in zip(index, direction, strict=True))
            if other in self.chunks:
                back = tuple(-step for step in direction)
                yield direction, other, self.chunks[other].frame.facing(back)

    def spread(self, cells: NDArray[np.int64]) -> dict[Index, NDArray[np.intp]]:
        """Cells of the grid, as flat indices into the chunks that hold any."""
        axes = zip(self._origins, cells.T, strict=True)
        owners = np.stack([np.searchsorted(firsts, at, "right") - 1 for firsts, at in axes], axis=1)
        order = np.lexsort(owners.T)
        changes = np.flatnonzero(np.diff(owners[order], axis=0).any(axis=1)) + 1
        found = {}
        for rows in np.split(order, changes) if len(cells) else ():
            index = tuple(owners[rows[0]].tolist())
            origin, frame = self.chunks[index]
            found[index] = np.ravel_multi_index(tuple((cells[rows] - origin).T), frame.shape)
        return found
