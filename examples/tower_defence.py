"""A thousand attackers make for one base, while the player builds walls in their way.

Give a file name, such as siege.gif, to save the game as a picture. That needs Pillow.
"""

import sys
from itertools import count

import numpy as np

import floodrun as fr

ROWS, COLS, BASE = 60, 140, (30, 134)
random = np.random.default_rng(1)

field = fr.Grid(np.ones((ROWS, COLS), bool), moves="octile")
flow = field.flow_field(BASE)
attackers = random.integers((0, 0), (ROWS, 40), size=(1000, 2))


def build(wall: np.ndarray) -> None:
    """Builds on the free cells of a mask, unless that would leave an attacker with no way."""
    wall = wall & field.open
    wall[BASE] = wall[tuple(attackers.T)] = False
    field.set(wall, open=False)
    flow.update()
    if np.isinf(flow.distances[tuple(attackers.T)]).any():
        field.set(wall, open=True)
        flow.update()


def frame() -> np.ndarray:
    """Each cell's colour, as an index: wall, floor, attacker or base."""
    cells = field.open.astype(np.uint8)
    cells[tuple(attackers.T)] = 2
    cells[BASE] = 3
    return cells


frames = []
for tick in count():
    if tick % 4 == 0 and tick < 120:
        top, col = random.integers((0, 45), (ROWS - 10, 130))
        wall = np.zeros((ROWS, COLS), bool)
        wall[top : top + 14, col] = True
        build(wall)
    attackers = flow.next(attackers)
    frames.append(frame())
    if (attackers == BASE).all():
        break
print(f"All {len(attackers)} attackers are at the base after {len(frames)} ticks.")

if len(sys.argv) > 1:
    from PIL import Image

    colours = np.uint8([(35, 40, 52), (242, 241, 237), (213, 50, 30), (0, 158, 115)])
    first, *rest = (Image.fromarray(colours[cells].repeat(6, 0).repeat(6, 1)) for cells in frames)
    first.save(sys.argv[1], save_all=True, append_images=rest, duration=60, loop=0)
