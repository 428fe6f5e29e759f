"""Maps drawn in characters."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

_WALLS, _KNOWN = _native.default_symbols()


def one_a_cell(text: NDArray[Any]) -> NDArray[np.str_]:
    """Rows of text, or layers of them, as an array of single characters."""
    if text.dtype.kind != "U":
        text = np.array(text.tolist(), dtype=str)
    if text.ndim > 1 and (np.char.str_len(text) == 1).all():
        return text.astype("=U1", order="C")
    rows = [row.rstrip("\r\n") for row in np.ravel(text).tolist()]
    width = len(rows[0]) if rows else 0
    for index, row in enumerate(rows):
        if len(row) != width:
            raise ValueError(f"row {index} has {len(row)} cells, but row 0 has {width}")
    return np.array(list("".join(rows)), dtype="U1").reshape(*text.shape, width)


def decode(symbols: NDArray[np.str_], wall: Any) -> tuple[NDArray[Any], Any]:
    """A map of numbers or bools, and the `wall` that goes with it."""
    codes = np.asarray(symbols).view(np.uint32)
    wall = wall.decode() if isinstance(wall, bytes) else wall
    named = list(wall) if isinstance(wall, Iterable) else [wall]
    if wall is not None and all(isinstance(item, str) for item in named):
        return _keep_mask(~_holds(codes, "".join(named)), symbols), None
    if _holds(codes, "0123456789").all():
        return _keep_mask(codes - ord("0"), symbols), wall
    if wall is not None:
        raise TypeError(f"in a map of characters, wall is a string of them, not {wall!r}")
    unknown = np.argwhere(np.ma.filled(_keep_mask(~_holds(codes, _KNOWN), symbols), False))
    if len(unknown):
        cell = tuple(unknown[0].tolist())
        raise ValueError(
            f"unknown symbol {str(symbols[cell])!r} at {cell}; name the walls, as in wall='#', "
            "and every other symbol is open (to open a file, use floodrun.read)"
        )
    return _keep_mask(~_holds(codes, _WALLS), symbols), None


def _holds(codes: NDArray[np.uint32], symbols: str) -> NDArray[np.bool_]:
    return np.isin(codes, [ord(symbol) for symbol in symbols])


def _keep_mask(values: NDArray[Any], like: NDArray[Any]) -> NDArray[Any]:
    return np.ma.array(values, mask=np.ma.getmask(like)) if np.ma.is_masked(like) else values
