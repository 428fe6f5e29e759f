"""The readers' messages name the command's flags; here they become `read`'s keywords."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from . import _native


@contextmanager
def flags_as_keywords() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(as_keywords(str(error))) from None


_PHRASES = {
    "--costs enter|mean": "costs='enter' or 'mean'",
    "--decimal point|comma": "decimal='point' or 'comma'",
    "--ends A,B": "ends=(A, B)",
    "--header yes|no": "header=True or False",
    "--header yes": "header=True",
    "--header no": "header=False",
    "--undirected": "directed=False",
    "--pages": "pages=True",
    "--full-depth": "full_depth=True",
    **{f"--{name}": f"{name}=True" for name in ("directed", "unweighted", "invert", "keys")},
}
_VALUES = "enter|mean|point|comma|octile|knight|" + "|".join(_native.format_names())
_FLAG = re.compile(
    rf"(?<![^\s(])(?:({'|'.join(map(re.escape, _PHRASES))})\b"
    r"|--(wall|moves|costs|ends|weight|header|decimal|format|threshold|band)\b"
    rf"(?: (?:({_VALUES})\b|(-?\d+(?:\.\d+)?|[A-Z]+\b|'[^']*')))?)"
)


def as_keywords(message: str) -> str:
    """A reader's message, with each of the command's flags as Python spells it."""

    def spelt(flag: re.Match[str]) -> str:
        phrase, name, word, literal = flag.groups()
        return _PHRASES[phrase] if phrase else f"{name}={repr(word) if word else literal or ''}"

    return _FLAG.sub(spelt, message)
