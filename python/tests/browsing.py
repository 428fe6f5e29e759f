"""What tests do with a page in a browser."""

PHONE = {"has_touch": True, "is_mobile": True}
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


def drawing(page):
    page.evaluate(NEXT_FRAME)
    return page.locator("#map").evaluate("canvas => canvas.toDataURL()")


def cell_centres(page, shape):
    left, top, width, height = page.locator("#map").evaluate(MAP_BOX)
    rows, cols = shape
    return lambda row, col: (left + (col + 0.5) * width / cols, top + (row + 0.5) * height / rows)


def read_at(page, position):
    page.mouse.move(*position)
    return readout(page)


def readout(page):
    page.evaluate(NEXT_FRAME)
    return page.locator("#readout").text_content().split("\n")


def touch(page, *moments):
    """Fingers go down at the first list of places, move through the others, and lift."""
    session = page.context.new_cdp_session(page)
    for number, places in enumerate([*moments, []]):
        kind = "touchStart" if number == 0 else "touchMove" if places else "touchEnd"
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.evaluate(NEXT_FRAME)
