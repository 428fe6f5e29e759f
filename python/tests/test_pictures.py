"""Pictures in a notebook, in files, and in a terminal."""

import contextlib
import io
import os
import pickle
import re
import shutil
import signal
import struct
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import floodrun as fr
from support import lacking

COMMAND = [sys.executable, "-m", "floodrun"]
RACE = "D...*.\n.X.X..\n....S.\n"
ROADS = 'from,to,weight\nOslo,"Å ""B"" \\",2\n"Å ""B"" \\",Bergen,3\nOslo,Bergen,9\n'
ROUTE, WALL = (0xD5, 0x34, 0x1B), (0x22, 0x28, 0x34)


def colours(result):
    image = Image.open(io.BytesIO(result._repr_png_()))
    return {colour: count for count, colour in image.getcolors(image.width * image.height)}


def run(folder, *arguments, text=RACE):
    return subprocess.run(
        [*COMMAND, *arguments], input=text, cwd=folder, capture_output=True, encoding="utf-8"
    )


@contextlib.contextmanager
def in_terminal(text, *arguments, size=(24, 80), **variables):
    """The running command, and an iterator over what it writes to its terminal."""
    fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")
    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", *size, 0, 0))
    kept = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    environment = {**kept, "TERM": "xterm-256color", **variables}
    process = subprocess.Popen(
        [*COMMAND, *arguments], stdin=subprocess.PIPE, stdout=theirs, env=environment
    )
    os.close(theirs)
    process.stdin.write(text.encode())
    process.stdin.close()

    def chunks():
        # Linux reports the end of a terminal as an error.
        with contextlib.suppress(OSError):
            yield from iter(lambda: os.read(ours, 1 << 16), b"")

    try:
        yield process, chunks()
    finally:
        process.kill()
        process.wait()
        os.close(ours)


@pytest.mark.parametrize(
    "grid",
    [
        fr.Grid([".#.", "..."]),
        fr.Grid([".#.", "..."], moves="octile"),
        fr.Grid.from_costs(np.ma.masked_equal([[1, 0, 1], [2, 3, 4]], 0)),
    ],
)
def test_results_on_grids_show_themselves(grid):
    route, field = grid.path((0, 0), (0, 2)), grid.field((0, 0))
    assert colours(route)[ROUTE] > 1000
    assert colours(field.route((0, 2)))[ROUTE] > 1000
    for result in field, grid.regions():
        assert colours(result)[WALL] > 1000 and ROUTE not in colours(result)
    assert field._repr_png_() != grid.field((1, 2))._repr_png_()


def test_an_escape_shows_its_hazard_as_it_was_when_asked():
    grid, hazards = fr.Grid(["......"]), [(0, 0)]
    route = grid.escape((0, 3), (0, 5), hazards)
    hazards.clear()
    blues = [n for (red, _, blue), n in colours(route).items() if blue > red + 100]
    assert sum(blues) > 10_000
    assert ROUTE in colours(grid.escape((0, 3), "edge"))


def test_results_with_no_map_fall_back_on_their_text():
    graph = fr.Graph([[1], []])
    copied = pickle.loads(pickle.dumps(fr.Grid([".."]).path((0, 0), (0, 1))))
    found = fr.search(0, lambda state: [state + 1], lambda state: state == 2)
    for result in graph.path(0, 1), graph.field(0), graph.regions(), copied, found:
        assert result._repr_png_() is None


def test_the_command_writes_each_kind_of_picture_and_still_answers(tmp_path):
    done = run(tmp_path, "escape", "-o", "a.PNG", "-o", "a.gif", "-o", "a.html")
    assert (done.returncode, done.stdout, done.stderr) == (0, "6\n", "")
    with Image.open(tmp_path / "a.PNG") as still, Image.open(tmp_path / "a.gif") as moving:
        assert still.format == "PNG" and moving.n_frames > 7
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.PNG", "a.gif", "a.html"]


@pytest.mark.parametrize("flags", ["-o a.png", "-o a.gif", "-o a.html", "--show", "--animate"])
def test_a_picture_of_a_graph_points_to_graphviz(tmp_path, flags):
    done = run(tmp_path, "regions", *flags.split(), text=ROADS)
    assert (done.returncode, done.stdout) == (2, "") and ".dot" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_file_that_cannot_be_made_is_named(tmp_path):
    for name in "map.dot", "missing/map.png":
        done = run(tmp_path, "escape", "-o", name)
        assert done.returncode == 2 and name in done.stderr


def test_graphviz_draws_the_route_and_the_names_as_they_are(tmp_path):
    if not shutil.which("dot"):
        lacking("Graphviz", "install it from graphviz.org or your package manager")
    run(tmp_path, "path", "--from", "Oslo", "--to", "Bergen", "-o", "a.dot", text=ROADS)
    drawn = subprocess.run(["dot", "-Tsvg", "a.dot"], cwd=tmp_path, capture_output=True, check=True)
    assert drawn.stderr == b"" and ">Å &quot;B&quot; \\<" in drawn.stdout.decode()
    assert drawn.stdout.count(b'stroke="#d5341b"') == 2


@pytest.mark.parametrize("flag", ["--show", "--animate"])
def test_a_pipe_gets_plain_text_below_the_answer(tmp_path, flag):
    lines = run(tmp_path, "escape", flag).stdout.splitlines()
    assert lines[:2] == ["6", ""] and lines[2].split() == list("D~~~*~")
    assert "".join(lines).isprintable()


def test_keys_and_doors_keep_their_letters(tmp_path):
    done = run(tmp_path, "path", "--keys", "--from", "@", "--to", "$", "--show", text="a.@A$\n")
    assert done.stdout.splitlines()[2] == "a o S A D"


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_picture_fits_the_terminal_and_honours_no_color(no_color):
    text = "\n".join(["S" + "." * 99, *["." * 100] * 98, "." * 99 + "D"])
    with in_terminal(text, "path", "--show", size=(20, 50), NO_COLOR=no_color) as (_, chunks):
        shown = b"".join(chunks).decode()
    assert ("\x1b" in shown) == (not no_color)
    lines = re.sub("\x1b.*?m", "", shown).splitlines()
    assert 10 < len(lines) < 20 and max(map(len, lines)) <= 50


@pytest.mark.parametrize("stop", [None, signal.SIGINT, signal.SIGTERM])
def test_an_animation_leaves_the_terminal_as_it_found_it(stop):
    text = "SD" if stop is None else "S" + "." * 30 + "D"
    with in_terminal(text, "escape", "--animate") as (process, chunks):
        shown = b""
        while b"Tick 1" not in shown:
            shown += next(chunks)
        if stop:
            process.send_signal(stop)
        shown += b"".join(chunks)
        assert process.wait() == -(stop or 0)
    assert re.findall(rb"\?1049(.)", shown) == [b"h", b"l"]
    assert re.findall(rb"\?25(.)", shown) == [b"l", b"h"]
    assert (b"The walker escapes" in shown.split(b"?1049l")[1]) == (stop is None)
