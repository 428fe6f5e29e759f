"""Exact distances and regions on Dask arrays, for grids too large for one process.

The work runs on whichever Dask scheduler is current. Install with `pip install "floodrun[dask]"`.

>>> import dask.array as da
>>> import floodrun.dask as fd
>>> cells = da.from_array([[1, 1, 0, 1], [0, 1, 0, 1]], chunks=(1, 2))
>>> fd.distances(cells, (0, 0)).compute()
array([[ 0,  1, -1, -1],
       [-1,  2, -1, -1]])
>>> fd.regions(cells).sizes
array([3, 2])
"""

from importlib.util import find_spec as _find_spec

if _find_spec("dask") is None:
    raise ImportError('floodrun.dask needs Dask: pip install "floodrun[dask]"')

from ._distances import distances
from ._regions import Regions, regions

__all__ = ["Regions", "distances", "regions"]
