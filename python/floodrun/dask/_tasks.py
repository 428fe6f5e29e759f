"""Handing one job a chunk to Dask: now, for small answers, or later, for a whole array."""

import uuid
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import dask.array as da
import numpy as np
from dask.base import get_scheduler
from dask.highlevelgraph import HighLevelGraph
from dask.optimization import cull
from dask.system import CPU_COUNT
from numpy.typing import DTypeLike, NDArray

from ._tiling import Index

T = TypeVar("T")


class Tasks:
    """Runs jobs on arrays with the same chunks. A job takes one block of each.

    Jobs keep nothing on a worker and change nothing there, so Dask may run any of them again.
    """

    def __init__(self, *arrays: da.Array) -> None:
        self._arrays: tuple[Any, ...] = arrays
        self._graph: dict[Any, Any] = {}
        for array in arrays:
            # The plain graph keeps the futures of a persisted array, which optimising drops.
            self._graph.update(array.__dask_graph__())
            self._graph.update(array.to_delayed().flat[0].__dask_graph__())

    def threads(self) -> int:
        """How many jobs the current scheduler can run at once."""
        client: Any = getattr(self._scheduler(), "__self__", None)
        return sum(client.nthreads().values()) if hasattr(client, "nthreads") else int(CPU_COUNT)

    def run(self, name: str, jobs: Mapping[Index, Callable[..., T]]) -> dict[Index, T]:
        """The graph holds only these jobs and what makes their blocks: nothing of earlier ones."""
        name = _unique(name)
        graph, _ = cull(self._graph, [key for index in jobs for key in self._blocks(index)])
        graph.update({(name, *index): (job, *self._blocks(index)) for index, job in jobs.items()})
        answers = self._scheduler()(graph, [(name, *index) for index in jobs])
        return dict(zip(jobs, answers, strict=True))

    def array(
        self,
        name: str,
        jobs: Mapping[Index, Callable[..., NDArray[Any]]],
        dtype: DTypeLike,
        otherwise: float = 0,
    ) -> da.Array:
        """A lazy array of what the jobs return. A chunk with none is filled, and never read."""
        name, like = _unique(name), self._arrays[0]
        layer: dict[Any, Any] = {}
        for index in np.ndindex(*like.numblocks):
            if index in jobs:
                layer[(name, *index)] = (jobs[index], *self._blocks(index))
            else:
                shape = [along[at] for at, along in zip(index, like.chunks, strict=True)]
                layer[(name, *index)] = (np.full, shape, otherwise, np.dtype(dtype))
        graph = HighLevelGraph.from_collections(name, layer, dependencies=self._arrays)
        return da.Array(graph, name, like.chunks, meta=np.empty((0,) * like.ndim, dtype))

    def _blocks(self, index: Index) -> list[tuple[Any, ...]]:
        return [(array.name, *index) for array in self._arrays]

    def _scheduler(self) -> Any:
        return get_scheduler(collections=self._arrays)


def _unique(name: str) -> str:
    return f"floodrun-{name}-{uuid.uuid4().hex}"
