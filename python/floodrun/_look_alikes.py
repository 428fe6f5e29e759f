"""Arguments to `Graph` that pass for adjacency lists, but were likely meant as something else."""

import numbers
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any


def warn(message: str, deeper: int = 0) -> None:
    """Warns the caller of `Graph`, from a function of `_edges` that many calls further down."""
    warnings.warn(message, stacklevel=4 + deeper)


def advice(rows: Sequence[Sequence[Any]]) -> str:
    """What to call instead if numbered `rows` look like a matrix or like edges; else ""."""
    width = len(rows[0]) if rows else 0
    if len(rows) < 2 or any(len(row) != width for row in rows):
        return ""
    if width == len(rows):
        return "; if this is a matrix, use Graph.from_scipy(scipy.sparse.csr_array(matrix))"
    if width not in (2, 3) or not all(isinstance(end, numbers.Real) for row in rows for end in row):
        return ""
    # A ring's adjacency lists have this shape too, but no loop and no stranger among them.
    is_odd = any(
        end == node or not 0 <= end < len(rows) or end % 1
        for node, row in enumerate(rows)
        for end in row
    )
    return "; if these are edges, use Graph.from_edges" if is_odd else ""


def refuse_weighted_pairs(nodes: Iterable[Hashable], neighbours: Sequence[Any]) -> None:
    """An error if the neighbours are all `(node, weight)`, and no node is named by a tuple."""

    def is_pair(item: Any) -> bool:
        is_two = isinstance(item, tuple | list) and len(item) == 2
        return is_two and isinstance(item[1], numbers.Real)

    if not neighbours or not all(map(is_pair, neighbours)):
        return
    if not any(isinstance(node, tuple) for node in nodes):
        raise TypeError(
            f"the neighbours look like (node, weight) pairs, as {neighbours[0]!r:.60} does; pass "
            "weighted=True. If a tuple is a node's name, give that node an entry of its own"
        )


def warn_of_dropped_weights(rows: Iterable[Any]) -> None:
    """Warns if a row maps its neighbours to numbers, which an unweighted graph ignores."""
    values = (value for row in rows if isinstance(row, dict | Mapping) for value in row.values())
    for value in values:
        if isinstance(value, Mapping) and "weight" in value:
            return warn("the weights are ignored; use Graph.from_networkx with weight='weight'", 1)
        if isinstance(value, numbers.Real) and value != 1:
            return warn("the weights are ignored; to use them, pass weighted=True", 1)
