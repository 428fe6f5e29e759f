"""The names of a graph's nodes: names go in, and indices reach the engine."""

import re
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arrays
from ._errors import NegativeCycleError


class Names:
    def __init__(self, names: Iterable[Hashable]) -> None:
        self.ordered = tuple(names)
        self.array = _arrays.objects(self.ordered)
        self._indices = {name: index for index, name in enumerate(self.ordered)}

    def one(self, name: object, role: str) -> int:
        try:
            return self._indices[name]
        except TypeError:
            raise TypeError(f"{role}: {name!r:.60} is no node; a name is hashable") from None
        except KeyError:
            pass
        if isinstance(name, tuple):
            hint = "; a tuple is always one node, so put many in a list"
        elif str(name) in self._indices:
            hint = f", but it has {str(name)!r}"
        else:
            hint = f"; its first node is {self.ordered[0]!r}" if self.ordered else ""
        raise ValueError(f"{role}: the graph has no node {name!r:.60}{hint}")

    def many(self, names: Any, role: str) -> list[int] | NDArray[np.bool_]:
        if isinstance(names, np.ndarray):
            if names.dtype.kind == "b":
                return names
            names = list(map(tuple, names.tolist())) if names.ndim == 2 else names.tolist()
        if (
            isinstance(names, tuple | str | bytes)
            or not isinstance(names, Iterable)
            or (isinstance(names, Hashable) and names in self._indices)
        ):
            return [self.one(names, role)]
        return [self.one(name, role) for name in names]

    def renamed(self, error: NegativeCycleError | OverflowError) -> Exception:
        """An error of the engine, with names in place of its indices."""
        if isinstance(error, NegativeCycleError):
            return NegativeCycleError(self.array[np.array(error.cycle)])
        named = re.sub(r"(?<=node )\d+", lambda at: repr(self.ordered[int(at[0])]), str(error))
        return OverflowError(named)
