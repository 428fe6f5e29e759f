"""Every docstring, and every pycon block of the README and the manual, runs as written."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import floodrun

ROOT = Path(__file__).parents[2]
PAGES = [
    page
    for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
    if "```pycon" in page.read_text(encoding="utf-8")
]


def docstrings():
    """Each docstring once. Public objects claim the package as their module, so none is cut."""
    found = {}
    inner = [module.name for module in pkgutil.walk_packages(floodrun.__path__, "floodrun.")]
    for module in map(importlib.import_module, ["floodrun", *inner]):
        ours = (
            item
            for name, item in vars(module).items()
            if str(getattr(item, "__module__", "")).startswith("floodrun") and callable(item)
        )
        tests = doctest.DocTestFinder(recurse=False).find(module)
        for item in ours:
            tests += doctest.DocTestFinder().find(item, module=False, globs={})
        found.update({test.docstring: test for test in tests if test.examples})
    return list(found.values())


@pytest.fixture(autouse=True)
def scratch_folder(monkeypatch, tmp_path):
    """What an example writes must not land in the repository."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


def run(test):
    report = []
    outcome = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(
        test, out=report.append
    )
    assert outcome.attempted > 0
    assert outcome.failed == 0, "".join(report)


@pytest.mark.parametrize("test", docstrings(), ids=lambda test: test.name)
def test_a_docstring_example_runs(test):
    test.globs = {"fr": floodrun}
    run(test)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_run_in_order(page):
    lines, inside = [], False
    for line in page.read_text(encoding="utf-8").splitlines():
        fence = re.match(r"\s*```(\w*)", line)
        inside = fence[1] == "pycon" if fence else inside
        lines.append(line if inside and not fence else "")
    run(doctest.DocTestParser().get_doctest("\n".join(lines), {}, page.name, str(page), 0))
