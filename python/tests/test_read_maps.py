"""Contest maps, read from their files whatever their alphabet."""

import numpy as np
import pytest

import floodrun as fr


@pytest.mark.parametrize("alphabet", [".XS*D", ".#JF", ".#@*", ".#AM", ".#AB", ".#01", "10", "01"])
def test_a_random_map_is_read_cell_for_cell_and_escaped_alike(tmp_path, alphabet):
    floor, wall, *markers = alphabet
    random, path = np.random.default_rng(14), tmp_path / "map.txt"
    for _ in range(300):
        rows, cols = random.choice([1, 2, 4, 9]), random.integers(2, 8)
        cells = random.choice([floor, wall, *markers[1:]], (rows, cols))
        if random.random() < 0.5:
            cells[:, 0] = wall
        start = (int(random.integers(rows)), int(random.integers(1, cols)))
        cells[start] = markers[0] if markers else floor
        if markers[:1] == ["0"] and np.char.isdigit(cells).all():
            continue  # Digits alone are a map of numbers.
        size = random.choice(["", f"{rows} {cols}\n", f"{cols} {rows}\n"])
        path.write_text(text := size + "".join("".join(row) + "\n" for row in cells))

        document = fr.read(path, wall=1 if wall == "1" else None)
        for symbol in alphabet:
            assert document.find(symbol).tolist() == np.argwhere(cells == symbol).tolist(), text
        hazards = np.argwhere(np.isin(cells, markers[1:2]))
        found = document.grid.escape(start, "edge", hazards)
        expected = fr.Grid(cells != wall).escape(start, "edge", hazards)
        assert (found and found.length) == (expected and expected.length), text
