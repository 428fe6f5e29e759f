"""The workers' part in a flood: one chunk, solved from the distances on its border."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _native
from ._terrain import Costs, Values, Walls, cell_name
from ._tiling import Chunk, Direction, Frame


class Survey(NamedTuple):
    values: Values
    border: NDArray[Any]
    """The cells of the border, as the terrain reads them."""
    has_sources: bool


@dataclass(frozen=True)
class Solver:
    """The jobs on one chunk.

    `seeds` holds a starting distance, or inf, for each cell of the border. `sources` start at 0:
    they are flat indices, or None if a block of a mask follows that of the map.
    """

    terrain: Walls | Costs
    limit: float | None

    def survey(self, chunk: Chunk, sources: NDArray[Any] | None, *blocks: NDArray[Any]) -> Survey:
        values = self.terrain.inspect(blocks[0], chunk)
        cells, at = self.terrain.read(blocks[0]).ravel(), _sources(sources, blocks)
        on_walls = at[cells[at] == self.terrain.wall]
        if len(on_walls):
            raise ValueError(f"source {cell_name(chunk.cell(on_walls[0]))} is on a wall")
        return Survey(values, cells[chunk.frame.border], len(at) > 0)

    def spread(
        self,
        frame: Frame,
        halo: dict[Direction, NDArray[Any]],
        seeds: NDArray[Any],
        sources: NDArray[Any] | None,
        *blocks: NDArray[Any],
    ) -> tuple[NDArray[np.float64], dict[Direction, NDArray[np.float64]]]:
        """The distances on the border, and on each part of the halo.

        With the halo in the grid, the engine itself takes the steps into other chunks, so a float
        is the very sum that it would be in memory.
        """
        own = self.terrain.read(blocks[0])
        cells = np.full(frame.padded_shape, self.terrain.wall, dtype=own.dtype)
        cells[frame.padded_part()] = own
        del own
        for direction, part in halo.items():
            cells[frame.padded_part(direction)] = part
        places, starts = _places(frame, seeds, _sources(sources, blocks))
        found = self._flood(cells, places + frame.before, starts)
        border = found[frame.padded_part()][np.unravel_index(frame.border, frame.shape)]
        return _real(border), {way: _real(found[frame.padded_part(way)]) for way in halo}

    def finish(
        self, frame: Frame, seeds: NDArray[Any], sources: NDArray[Any] | None, *blocks: NDArray[Any]
    ) -> NDArray[Any]:
        """The chunk's block of the result."""
        places, starts = _places(frame, seeds, _sources(sources, blocks))
        found = self._flood(self.terrain.read(blocks[0]), places, starts)
        if self.terrain.counts_steps and found.dtype.kind == "f":
            found[np.isinf(found)] = -1
        return found.astype(np.int64) if self.terrain.counts_steps else found

    def _flood(
        self, cells: NDArray[Any], places: NDArray[Any], starts: NDArray[np.float64]
    ) -> NDArray[Any]:
        if self.terrain.counts_steps and starts.max(initial=0) + cells.size > _native.MAX_PLACES:
            # The engine counts steps in 32 bits, but adds up costs of 1 in 64.
            ones = Costs(exact=True, moves=self.terrain.moves)
            return ones.grid(np.where(cells, 1, ones.wall)).distances(places, starts, self.limit)
        return self.terrain.grid(cells).distances(places, starts, self.limit)


def _sources(sources: NDArray[Any] | None, blocks: tuple[NDArray[Any], ...]) -> NDArray[Any]:
    return np.flatnonzero(blocks[1]) if sources is None else sources


def _places(
    frame: Frame, seeds: NDArray[Any], sources: NDArray[Any]
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    is_seed = seeds < np.inf
    places = np.unravel_index(np.concatenate([frame.border[is_seed], sources]), frame.shape)
    return np.stack(places, axis=1), np.concatenate([seeds[is_seed], np.zeros(len(sources))])


def _real(distances: NDArray[Any]) -> NDArray[np.float64]:
    """A copy as float64 with inf, the one form in which the client keeps distances."""
    return np.where(distances < 0, np.inf, distances)
