"""What the numbers of a Dask array mean: checked on the client, and applied on the workers."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import dask.array as da
import numpy as np
from numpy.typing import NDArray

from .. import _arrays, _maps, _native
from ._tiling import Chunk, Index, Tiling

Values: TypeAlias = list[tuple[float, Index]]
"""The first different values that are no walls by default, each with its first cell."""


def checked_array(cells: Any, moves: object) -> tuple[da.Array, Tiling, _maps.PlainMoves]:
    """`cells` as a Dask array with no empty chunk, its chunks, and `moves` tidied."""
    if not hasattr(cells, "shape"):
        raise TypeError(f"cells must be a Dask array, not {type(cells).__name__}")
    array = da.asanyarray(cells)
    if array.ndim not in (2, 3):
        raise ValueError(f"a map has 2 or 3 dimensions, but this one has the shape {array.shape}")
    if array.dtype.kind not in "biuf":
        raise TypeError(f"cells must be bools, integers or floats, not of dtype {array.dtype}")
    if math.isnan(array.size):
        raise ValueError("the sizes of the chunks are unknown; call cells.compute_chunk_sizes()")
    plain_moves = _maps.plain_moves(moves, array.ndim)
    if plain_moves not in (4, 8, "octile"):
        raise ValueError(f"on Dask, moves must be 4, 8 or 'octile', not {moves!r}")

    sizes = tuple(tuple(int(size) for size in along if size) for along in array.chunks)
    if array.size and sizes != array.chunks:
        array = array.rechunk(sizes)
    tiling = Tiling(sizes, diagonal=plain_moves != 4)
    if tiling.most_padded_cells > _native.MAX_PLACES:
        raise ValueError(
            f"a chunk of shape {array.chunksize}, with the cells that touch it, passes the limit "
            f"of {_native.MAX_PLACES} cells; rechunk the array"
        )
    return array, tiling, plain_moves


@dataclass(frozen=True)
class Walls:
    """Open cells and walls. With no `values`, 0 is the wall."""

    values: NDArray[Any] | None
    moves: _maps.PlainMoves
    wall = False

    @classmethod
    def named(cls, wall: _maps.Wall, dtype: np.dtype[Any], moves: _maps.PlainMoves) -> "Walls":
        return cls(None if wall is None else _maps.wall_values(wall, dtype), moves)

    @property
    def counts_steps(self) -> bool:
        return self.moves != "octile"

    def read(self, block: NDArray[Any]) -> NDArray[np.bool_]:
        if self.values is None and type(block) is np.ndarray:
            return block if block.dtype.kind == "b" else block > 0
        walls = np.zeros(1, block.dtype) if self.values is None else self.values
        return _maps.open_cells(block, walls)

    def inspect(self, block: NDArray[Any], chunk: Chunk) -> Values:
        """What `check_values` needs to know about one block."""
        if self.values is not None or block.dtype.kind == "b":
            return []
        found = _maps.first_values(block)
        return [(value, tuple(np.add(cell, chunk.origin).tolist())) for value, cell in found]

    def grid(self, is_open: NDArray[np.bool_]) -> _native.Space:
        return _maps.with_walls(is_open, None, self.moves)


@dataclass(frozen=True)
class Costs:
    """Cells with costs. They are read as int64 if their sums are `exact`, and else as float64."""

    exact: bool
    moves: _maps.PlainMoves
    rule: str = "enter"
    cell_size: float = 1
    counts_steps = False

    @property
    def wall(self) -> float:
        return _arrays.INT64_MAX if self.exact else math.inf

    def read(self, block: NDArray[Any]) -> NDArray[Any]:
        costs = np.asarray(_maps.plain_costs(block, self.exact))
        return (
            costs.astype(np.int64, copy=False)
            if self.exact
            else np.fmin(costs, np.inf, dtype=float)
        )

    def inspect(self, block: NDArray[Any], chunk: Chunk) -> Values:
        negative = np.ma.filled(block < 0, False)
        if negative.any():
            first = int(negative.argmax())
            raise ValueError(
                f"cell {cell_name(chunk.cell(first))} has the negative cost {block.flat[first]}; "
                "a cost is 0 or more"
            )
        return []

    def grid(self, costs: NDArray[Any]) -> _native.Space:
        plain = _arrays.plain(costs)
        return _native.grid_from_costs(plain, self.exact, self.moves, self.rule, self.cell_size)


def check_values(each_chunk: Iterable[Values]) -> None:
    """The default rule for walls holds for the whole map, not only for each chunk."""
    first: dict[float, Index] = {}
    for value, cell in sorted((found for values in each_chunk for found in values), key=_cell):
        first.setdefault(value, cell)
    if len(first) > 1 or any(value < 0 for value in first):
        _maps.refuse_values(list(first.items())[:2])


def _cell(found: tuple[float, Index]) -> Index:
    return found[1]


def cell_name(cell: Iterable[int]) -> str:
    """A cell as the engine's messages write it."""
    return ",".join(map(str, cell))
