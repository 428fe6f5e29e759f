"""The replay page, in headless Chromium.

The browser is the one that FLOODRUN_CHROMIUM names, or else one on PATH, or else Playwright's own.
"""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

import floodrun as fr
from support import lacking, neighbours, offsets, pick, random_cells

RACE = "D...*.\n.X.X..\n....S.\n"
NEXT_FRAME = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"

# The box round all that is drawn, less its one-pixel frame, in the coordinates of the page.
MAP_BOX = """canvas => {
    const {width, height} = canvas, {left, top} = canvas.getBoundingClientRect();
    const pixels = canvas.getContext("2d").getImageData(0, 0, width, height).data;
    let [x0, y0, x1, y1] = [width, height, 0, 0];
    for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) {
        if (pixels[4 * (y * width + x) + 3] === 0) continue;
        x0 = Math.min(x0, x); y0 = Math.min(y0, y); x1 = Math.max(x1, x); y1 = Math.max(y1, y);
    }
    return [left + x0 + 1, top + y0 + 1, x1 - x0 - 1, y1 - y0 - 1];
}"""


@pytest.fixture(scope="module")
def browser():
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    path = os.environ.get("FLOODRUN_CHROMIUM") or next(filter(None, found), None)
    with sync_playwright() as playwright:
        if path is None and not os.path.exists(playwright.chromium.executable_path):
            lacking("Chromium", "install it, or run `.venv/bin/playwright install chromium`")
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def replay(browser, tmp_path):
    """Opens the page of a command. The test fails if the page complains or asks for anything."""
    complaints, contexts = [], []

    def open_page(source, *arguments, name="map.txt", width=900, **options):
        if isinstance(source, str):
            (tmp_path / name).write_text(source)
        else:
            np.save(tmp_path / (name := "map.npy"), source)
        command = [sys.executable, "-m", "floodrun", *arguments, name, "-o", "page.html"]
        subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.DEVNULL)

        url, viewport = (tmp_path / "page.html").as_uri(), {"width": width, "height": 700}
        contexts.append(browser.new_context(viewport=viewport, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda note: note.type == "error" and complaints.append(note.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("request", lambda asked: asked.url == url or complaints.append(asked.url))
        page.goto(url)
        page.wait_for_selector("body:not([aria-busy])")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


def drawing(page):
    page.evaluate(NEXT_FRAME)
    return page.locator("#map").evaluate("canvas => canvas.toDataURL()")


def cell_centres(page, shape):
    left, top, width, height = page.locator("#map").evaluate(MAP_BOX)
    rows, cols = shape
    return lambda row, col: (left + (col + 0.5) * width / cols, top + (row + 0.5) * height / rows)


def read_at(page, position):
    page.mouse.move(*position)
    page.evaluate(NEXT_FRAME)
    return page.locator("#readout").text_content().split("\n")


def simulate(is_open, start, exit, hazards):
    """When the walker and the hazard reach each cell, tick by tick."""
    walker, hazard = {start: 0}, dict.fromkeys(hazards, 0)
    for tick in range(1, is_open.size):
        for times, barred in (hazard, {exit}), (walker, hazard):
            for cell in [cell for cell in times if times[cell] == tick - 1 and cell != exit]:
                for to in neighbours(cell, offsets(4, 2), is_open.shape):
                    if is_open[to] and to not in barred:
                        times.setdefault(to, tick)
    return walker, hazard


def test_hovering_tells_when_the_walker_and_the_hazard_reach_each_cell(replay):
    is_open = random_cells(np.random.default_rng(4), (6, 8), walls=0.25)
    start, exit, *hazards = (1, 1), (5, 7), (0, 7), (5, 0)
    symbols = np.where(is_open, ".", "#")
    for cell, symbol in zip([start, exit, *hazards], "SD**", strict=True):
        is_open[cell], symbols[cell] = True, symbol
    page = replay("\n".join(map("".join, symbols)), "escape")

    walker, hazard = simulate(is_open, start, exit, hazards)
    assert len(walker) > 5 and walker.keys() & hazard.keys()
    centre = cell_centres(page, is_open.shape)
    for cell in np.ndindex(is_open.shape):
        place, *lines = read_at(page, centre(*cell))
        assert place.split()[0] == "{},{}".format(*cell)
        when = [f"tick {times[cell]}" if cell in times else "never" for times in (walker, hazard)]
        assert lines == (
            [f"Walker: {when[0]}", f"Hazard: {when[1]}"] if is_open[cell] else ["Wall"]
        )


@pytest.mark.parametrize("whole", [True, False])
def test_hovering_tells_weighted_distances(replay, whole):
    random = np.random.default_rng(1)
    costs = random.integers(1, 10**6, (30, 40)) if whole else random.random((30, 40))
    page = replay(costs, "distances", "--from", "9,9", "--costs", "enter")
    expected, centre = fr.Grid.from_costs(costs).distances((9, 9)), cell_centres(page, costs.shape)
    for cell in pick(random, costs > 0, 8):
        *words, number = read_at(page, centre(*cell))[1].split()
        assert words == (["Distance:"] if whole else ["Distance:", "≈"])
        assert float(number) == pytest.approx(expected[cell], rel=0, abs=0 if whole else 1e-5)


def test_hovering_names_the_layer_in_3d(replay):
    page = replay(np.ones((2, 6, 6), bool), "distances", "--from", "0,0,0")
    left, top, width, height = page.locator("#map").evaluate(MAP_BOX)
    assert read_at(page, (left + width - 5, top + height - 5)) == ["1,5,5", "Distance: 11"]


def test_each_step_changes_the_canvas_by_mouse_and_keyboard_alike(replay):
    page = replay(RACE, "escape")
    answer = drawing(page)
    page.keyboard.press("Home")
    frames = [drawing(page)]
    for tick in range(1, 7):
        page.get_by_label("Step forward").click()
        frames.append(drawing(page))
        assert page.locator("#clock").text_content() == f"Tick {tick}"
    assert len({*frames, answer}) == 8

    page.keyboard.press("ArrowLeft")
    assert drawing(page) == frames[5]
    page.get_by_label("Step back").click()
    assert drawing(page) == frames[4]
    page.get_by_label("Time").fill("2")
    assert drawing(page) == frames[2]
    page.keyboard.press("ArrowRight")
    assert drawing(page) == frames[3]
    page.keyboard.press("End")
    assert drawing(page) == answer


def test_it_plays_pauses_and_stops_at_the_answer(replay):
    page = replay("S" + "." * 60 + "D", "path")
    clock = page.locator("#clock")
    page.get_by_label("Play").click()
    expect(clock).not_to_have_text("Distance 0")
    page.keyboard.press("Space")
    paused_at = clock.text_content()
    page.wait_for_timeout(500)
    assert clock.text_content() == paused_at != "Answer"

    page.get_by_label("Time").fill("60")
    page.keyboard.press("Space")
    expect(clock).to_have_text("Answer")
    expect(page.get_by_label("Play")).to_be_visible()


def test_zooming_keeps_the_cell_under_the_pointer_and_panning_moves_the_map(replay):
    page = replay(np.ones((60, 100), bool), "distances", "--from", "0,0")
    fitted = drawing(page)
    x, y = cell_centres(page, (60, 100))(30, 50)

    def cell_at(*position):
        return tuple(map(int, read_at(page, position)[0].split(",")))

    assert cell_at(x, y) == (30, 50)
    _, col_before = cell_at(x + 160, y)
    page.mouse.move(x, y)
    page.mouse.wheel(0, -600)
    assert cell_at(x, y) == (30, 50)
    assert 50 < cell_at(x + 160, y)[1] < col_before

    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 120, y + 70)
    page.mouse.up()
    assert cell_at(x - 120, y + 70) == (30, 50)
    page.keyboard.press("a")
    assert cell_at(x - 120, y + 70)[1] < 50

    page.get_by_label("Fit the map").click()
    assert drawing(page) == fitted
    page.keyboard.press("+")
    assert drawing(page) != fitted


def test_it_works_at_phone_width(replay):
    page = replay(RACE, "escape", name="a-long-name" * 9, width=320, has_touch=True, is_mobile=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    for control in page.locator("button, input, #map").all():
        expect(control).to_be_in_viewport(ratio=0.99)
    page.touchscreen.tap(*cell_centres(page, (3, 6))(2, 3))
    expect(page.locator("#readout")).to_have_text("2,3 Walker: tick 1 Hazard: tick 3")
    expect(page.locator("#readout")).to_be_in_viewport(ratio=0.99)


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_a_file_name_stays_text(replay):
    name = "<!--<script><b id=bold>\"'&amp;${x}\\ \u2028é.txt"
    page = replay(RACE, "escape", name=name)
    assert page.locator("h1").text_content() == page.title() == f"Escape · {name}"
    assert page.locator("#bold").count() == 0


def test_a_large_map_makes_a_small_page_with_the_right_numbers(replay, tmp_path):
    is_open = random_cells(np.random.default_rng(2), (2000, 2000))
    is_open[990:1010, 990:1010] = True
    page = replay(is_open, "distances", "--from", "1000,1000")
    assert (tmp_path / "page.html").stat().st_size < 10_000_000

    expected = fr.Grid(is_open).distances((1000, 1000))
    centre, numbers_read = cell_centres(page, is_open.shape), 0
    for near in range(100, 2000, 200):
        place, line = read_at(page, centre(near, 1999 - near))
        distance = expected[tuple(map(int, place.split(",")))]
        assert line in (
            [f"Distance: {distance}"] if distance >= 0 else ["Wall", "Distance: not reached"]
        )
        numbers_read += distance >= 0
    assert numbers_read > 3
