"""Every way to give a graph, turned into one: an array of edges."""

import itertools
import numbers
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _native


class EdgeList(NamedTuple):
    """Not yet checked: see `build`."""

    node_count: int
    ends: NDArray[Any]
    weights: object
    directed: bool
    names: Iterable[Hashable] | None = None


def build(edges: EdgeList, names: Sequence[Hashable] | None) -> _native.Space:
    ends = _arrays.widened(edges.ends, "edges")
    if ends.size and not 0 <= ends.min() <= ends.max() < edges.node_count:
        start, end = ends[((ends < 0) | (ends >= edges.node_count)).any(axis=1).argmax()]
        raise ValueError(
            f"the edge from {start} to {end} leaves the graph, which has {edges.node_count} "
            "nodes, counted from 0"
        )
    if edges.weights is None:
        return _native.graph_from_edges(edges.node_count, ends, None, edges.directed)

    given = _arrays.as_numbers(edges.weights, "weights")
    if given.shape != (len(ends),):
        raise ValueError(f"{len(ends)} edges need as many weights, not the shape {given.shape}")
    if _arrays.is_masked(given):
        kept = ~np.ma.getmaskarray(given)
        ends, given = ends[kept], given[kept]
    weights = _arrays.widened(np.asarray(given), "weights")
    if weights.dtype.kind == "f" and not weights.min(initial=0) > -np.inf:
        bad = np.argmin(weights > -np.inf)
        start, end = (node if names is None else names[node] for node in ends[bad].tolist())
        raise ValueError(
            f"the edge from {start!r} to {end!r} weighs {weights[bad]}; "
            "a weight is a number (never NaN), or inf for no edge"
        )
    return _native.graph_from_edges(edges.node_count, ends, weights, edges.directed)


def from_adjacency(adjacency: Any, weighted: bool) -> EdgeList:
    if hasattr(adjacency, "tocoo"):
        raise TypeError("for a SciPy matrix, use Graph.from_scipy")
    if hasattr(adjacency, "is_directed"):
        raise TypeError("for a NetworkX graph, use Graph.from_networkx")
    if getattr(adjacency, "ndim", 1) != 1:
        raise TypeError(
            "a 2-D array could be edges or a matrix, so it is no adjacency list; use "
            "Graph.from_edges(edges), or Graph.from_scipy(scipy.sparse.csr_array(matrix))"
        )
    named = isinstance(adjacency, Mapping)
    rows = [
        _neighbours(node, row, weighted)
        for node, row in (adjacency.items() if named else enumerate(adjacency))
    ]
    starts = np.repeat(np.arange(len(rows)), np.fromiter(map(len, rows), np.intp, len(rows)))
    ends, weights = list(itertools.chain.from_iterable(rows)), None
    if weighted:
        ends, weights = [end for end, _ in ends], [weight for _, weight in ends]
    if named:
        index = {name: position for position, name in enumerate(adjacency)}
        ends = [index.setdefault(name, len(index)) for name in ends]
        return EdgeList(len(index), _paired(starts, ends), weights, True, index)
    for kind in set(map(type, ends)):
        if kind is bool or not issubclass(kind, numbers.Integral):
            at = next(at for at, end in enumerate(ends) if type(end) is kind)
            raise TypeError(
                f"adjacency[{starts[at]}] lists {ends[at]!r:.60}, which is no node: nodes are "
                "integers here. For (node, weight) pairs pass weighted=True; for names, a dict"
            )
    return EdgeList(len(rows), _paired(starts, ends), weights, True)


def _neighbours(node: object, row: Any, weighted: bool) -> list[Any]:
    if isinstance(row, str | bytes) or not isinstance(row, Iterable):
        raise TypeError(f"adjacency[{node!r}] must be a list of neighbours, not {row!r:.60}")
    listed = list(row.items() if weighted and isinstance(row, Mapping) else row)
    for item in listed if weighted else ():
        if not isinstance(item, tuple | list | np.ndarray) or len(item) != 2:
            raise TypeError(f"adjacency[{node!r}] lists {item!r:.60}, not a (node, weight) pair")
    return listed


def _paired(starts: object, ends: object) -> NDArray[Any]:
    sides = [_arrays.widened(_arrays.as_array(side, "nodes"), "nodes") for side in (starts, ends)]
    return np.stack(sides, axis=1).astype(np.int64, copy=False)


def from_pairs(edges: Any, weights: object, node_count: int | None, directed: bool) -> EdgeList:
    if not hasattr(edges, "__array__"):
        edges = _listed_pairs(edges)
    ends = np.asanyarray(edges)
    if ends.shape == (0,):
        ends = ends.reshape(0, 2)
    if ends.ndim != 2 or ends.shape[1] != 2:
        hint = "; pass a third column as weights=" if ends.shape[1:] == (3,) else ""
        raise ValueError(f"edges must have the shape (m, 2), not {ends.shape}{hint}")
    if _arrays.is_masked(ends):
        raise ValueError("edges has masked nodes; drop those rows, or mask their weights")

    kinds = set(map(type, ends.flat)) if ends.dtype.kind == "O" else {ends.dtype.type}
    if not ends.size or all(issubclass(kind, numbers.Integral) for kind in kinds):
        ends = (
            _arrays.as_array(ends, "edges").reshape(-1, 2) if ends.size else np.empty((0, 2), int)
        )
        needed = max(int(ends.max()) + 1, 0) if ends.size else 0
        count = needed if node_count is None else _arrays.count(node_count, "node_count", 2**64)
        if count > _native.MAX_PLACES:
            raise ValueError(f"{count} nodes are more than the limit of {_native.MAX_PLACES}")
        return EdgeList(count, ends, weights, directed)
    if any(issubclass(kind, float | complex | np.inexact | np.bool_) for kind in kinds):
        raise TypeError("nodes are integers or names, not floats or bools; try edges.astype(int)")
    if node_count is not None:
        raise ValueError("node_count is for numbered nodes, but these edges have names")
    index: dict[Hashable, int] = {}
    numbered = [index.setdefault(name, len(index)) for name in np.ravel(ends).tolist()]
    return EdgeList(len(index), np.reshape(numbered, (-1, 2)), weights, directed, index)


def _listed_pairs(edges: Iterable[Any]) -> NDArray[np.object_]:
    """An `(m, 2)` array of the nodes themselves: NumPy would split tuples, and turn 1 into "1"."""
    listed = list(edges)
    for at, edge in enumerate(listed):
        if not isinstance(edge, tuple | list | np.ndarray) or len(edge) != 2:
            raise ValueError(
                f"edges[{at}] is {edge!r:.60}, not a pair of nodes; weights go in weights="
            )
    return _arrays.objects(list(itertools.chain.from_iterable(listed))).reshape(-1, 2)


def from_scipy(matrix: Any, weighted: bool, directed: bool) -> EdgeList:
    if not hasattr(matrix, "tocoo"):
        raise TypeError(
            f"expected a SciPy sparse matrix, not {type(matrix).__name__}; in a dense one, 0 could "
            "be a weight or no edge, so convert it first, as with scipy.sparse.csr_array(matrix)"
        )
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"the matrix of a graph is square, but this one is {matrix.shape}")
    entries = matrix.tocoo()
    ends = _paired(entries.row, entries.col)
    return EdgeList(matrix.shape[0], ends, entries.data if weighted else None, directed)


def from_networkx(graph: Any, weight: str | None) -> EdgeList:
    if not hasattr(graph, "is_directed"):
        raise TypeError(f"expected a NetworkX graph, not {type(graph).__name__}")
    if callable(weight) or isinstance(weight, bool):
        raise TypeError(f"weight must be the name of an edge attribute, or None, not {weight!r}")
    index = {name: position for position, name in enumerate(graph)}
    edges = list(graph.edges(data=True))
    ends = _paired([index[edge[0]] for edge in edges], [index[edge[1]] for edge in edges])
    weights = None if weight is None else [data.get(weight, 1) for *_, data in edges]
    # NetworkX's own default name may be passed for any graph; another that is absent is a slip.
    if edges and weight not in (None, "weight") and not any(weight in data for *_, data in edges):
        raise ValueError(f"no edge has the attribute {weight!r}")
    return EdgeList(len(index), ends, weights, graph.is_directed(), index)
