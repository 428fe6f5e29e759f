"""Where a raster lies on the ground."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _native
from ._grid import Cell


@dataclasses.dataclass(frozen=True)
class Georef:
    """Where a raster of `shape` lies on the ground.

    `transform` is in GDAL's order. `cell_size` is a cell's width and height, in the units of the
    coordinates. `epsg` and `wkt` name the coordinate system, as far as the file does.
    """

    shape: tuple[int, ...]
    transform: tuple[float, ...]
    cell_size: tuple[float, float]
    epsg: int | None
    wkt: str | None

    def centre(self, cell: Cell) -> tuple[float, float]:
        """The coordinates `(x, y)` of the centre of a cell."""
        ((x, y),) = self.centres([cell]).tolist()
        return x, y

    def centres(self, cells: ArrayLike | Iterable[Cell]) -> NDArray[np.float64]:
        """The centre of each of many cells, such as a route's `places`, with `(x, y)` in each row.

        >>> place = fr.Georef((2, 3), (100, 2, 0, 50, 0, -2), (2, 2), None, None)
        >>> place.centres([(0, 0), (1, 2)])
        array([[101.,  49.],
               [105.,  47.]])
        """
        rows = _native.cell_array(np.empty((0, 0)), cells, "cell")
        return _native.cell_centres(self.transform, rows)

    def metres(self, cells: ArrayLike) -> float:
        """The length on the ground of straight legs between cells, such as a route's `places`.

        Coordinates with no system are taken as metres.

        >>> fr.Georef((4, 5), (0, 2, 0, 0, 0, -2), (2, 2), None, None).metres([(0, 0), (3, 4)])
        10.0
        """
        rows = _native.cell_array(np.empty((0, 0)), cells, "cell")
        return _native.route_metres(self.transform, rows, self.shape, self._system())

    def cell_at(self, x: float, y: float) -> tuple[int, int] | None:
        """The cell that holds a point, or None if the point is off the map."""
        ((row, col),) = self.cells_at([(x, y)]).tolist()
        return None if row < 0 else (row, col)

    def cells_at(self, points: ArrayLike) -> NDArray[np.int64]:
        """The cell that holds each of many points `(x, y)`, or −1 twice for one off the map.

        >>> place = fr.Georef((2, 3), (100, 2, 0, 50, 0, -2), (2, 2), None, None)
        >>> place.cells_at([(104.5, 47), (0, 0)])
        array([[ 1,  2],
               [-1, -1]])
        """
        rows = np.ma.filled(_arrays.as_numbers(points, "points").astype(np.float64), np.nan)
        if rows.size and (rows.ndim > 2 or rows.shape[-1:] != (2,)):
            raise ValueError(f"points needs (x, y) in each row, but has the shape {rows.shape}")
        return _native.cells_at(self.transform, _arrays.plain(rows), self.shape, self._system())

    def _system(self) -> str | None:
        return self.wkt or (f"EPSG:{self.epsg}" if self.epsg else None)
