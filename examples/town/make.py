"""Makes the rasters of Saltmarsh Quay, the invented town of docs/evacuation.md.

Run it with NumPy and rasterio installed. The town is placed in open ocean, so that nobody takes it
for a real one.
"""

from pathlib import Path

import numpy as np
import rasterio
from numpy.typing import NDArray
from rasterio.transform import from_origin

Floats = NDArray[np.float64]

WEST, NORTH = 300_000, 4_001_200
WIDTH, HEIGHT = 1800, 1200
NODATA = -9999.0


def centres(cell: int) -> tuple[Floats, Floats]:
    """Metres east and south of the map's corner, for each cell."""
    south, east = np.mgrid[cell / 2 : HEIGHT : cell, cell / 2 : WIDTH : cell]
    return east, south


def inland(east: Floats, south: Floats) -> Floats:
    return east - 170 - 70 * np.sin(south / 230)


def from_river(east: Floats, south: Floats) -> Floats:
    return east - 760 - 50 * np.sin(south / 170)


def elevation(east: Floats, south: Floats) -> Floats:
    hills = 30 * (np.maximum(east - 1150 - 120 * np.cos(south / 260), 0) / 600) ** 1.3
    return 2 + inland(east, south) / 400 + hills


def friction(east: Floats, south: Floats) -> Floats:
    street = (east % 120 < 20) | ((south - 50) % 120 < 20)
    ground = np.where(street, 1.0, 1.5)
    ground[(inland(east, south) < 70) & ~street] = 2.0
    is_block = ~street & (east > 360) & (east < 1200) & (south > 170) & (south < 1010)
    ground[is_block] = NODATA
    is_bridge = (abs(south - 300) < 10) | (abs(south - 660) < 10)
    ground[(abs(from_river(east, south)) < 30) & ~is_bridge] = NODATA
    ground[inland(east, south) < 0] = NODATA
    ground[np.hypot(east - 50, south - 420) < 35] = 2.0  # an islet
    return ground


def arrival(east: Floats, south: Floats) -> Floats:
    from_sea = 900 + np.maximum(inland(east, south), 0) / 1.6
    up_river = 960 + (HEIGHT - south) / 4 + abs(from_river(east, south)) / 1.1
    times = np.round(np.minimum(from_sea, up_river) / 10) * 10
    return np.where(elevation(east, south) > 10, NODATA, times)


def shelters(east: Floats, south: Floats) -> Floats:
    tower = np.hypot(east - 490, south - 180) < 20
    return (tower | (elevation(east, south) > 13)).astype(np.float64)


def population(east: Floats, south: Floats) -> Floats:
    people = np.round(60 * np.exp(-((np.hypot(east - 650, south - 650) / 480) ** 2)))
    return np.where(inland(east, south) > 60, people, 0)


def main() -> None:
    cell_sizes = {friction: 10, shelters: 10, arrival: 30, elevation: 60, population: 120}
    for layer, cell in cell_sizes.items():
        values = layer(*centres(cell)).astype(np.float32)
        with rasterio.open(
            Path(__file__).with_name(f"{layer.__name__}.tif"),
            "w",
            width=values.shape[1],
            height=values.shape[0],
            count=1,
            dtype=values.dtype,
            nodata=NODATA,
            crs="EPSG:32608",
            transform=from_origin(WEST, NORTH, cell, cell),
            compress="deflate",
        ) as raster:
            raster.write(values, 1)


if __name__ == "__main__":
    main()
