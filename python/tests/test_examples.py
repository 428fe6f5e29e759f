"""Every docstring runs as written, as do the manual's pycon blocks and the programs it names."""

import doctest
import importlib
import pkgutil
import re
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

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


def run_as_shown(program, monkeypatch):
    """Runs the line of the manual that starts `program`, and returns the program's variables."""
    page = (ROOT / "docs/games.md").read_text(encoding="utf-8")
    ((path, picture),) = re.findall(rf"^python (examples/{program}) (\S+)$", page, re.MULTILINE)
    monkeypatch.setattr(sys, "argv", [path, picture])
    variables = runpy.run_path(path, run_name="__main__")
    with Image.open(picture) as image:
        assert len(image.convert("RGB").getcolors()) == 4
    return variables


def test_every_attacker_of_the_tower_defence_walks_round_the_walls(monkeypatch):
    game = run_as_shown("tower_defence.py", monkeypatch)
    assert game["attackers"].tolist() == [list(game["BASE"])] * 1000
    frames = np.array(game["frames"])
    is_wall = frames == 0
    assert is_wall[-1].sum() > 10 * is_wall[0].sum() > 0
    # An attacker is painted over whatever it stands on, so one inside a wall would hide it.
    assert not (is_wall[:-1] & ~is_wall[1:]).any()


def test_the_robot_keeps_its_radius_from_every_wall(monkeypatch):
    robot = run_as_shown("robot.py", monkeypatch)
    place, walls = robot["place"], np.argwhere(~robot["room"].grid.open)
    turns = place.centres(robot["turns"])
    assert np.allclose(turns[[0, -1]], [robot["DOCK"], robot["SHELF"]], atol=0.025)
    points = np.linspace(turns[:-1], turns[1:], 20).reshape(-1, 1, 2)
    nearest = np.linalg.norm(points - place.centres(walls), axis=2).min()
    # A leg may pass anywhere through a cell whose centre is clear.
    assert nearest > robot["RADIUS"] - place.cell_size[0] / 2**0.5


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name
)
def test_every_link_leads_to_a_file_and_a_heading(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in anchors, f"{file}#{anchor}"
