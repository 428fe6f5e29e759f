"""A round robot crosses a ROS map in straight legs, and keeps clear of the walls.

Give a file name, such as robot.png, to save the route as a picture. That needs Pillow.
"""

import sys
from pathlib import Path

import numpy as np

import floodrun as fr

RADIUS = 0.3  # Metres, as are the coordinates.
DOCK, SHELF = (0.22, 0.47), (7.82, 0.47)

room = fr.read(Path(__file__).with_name("storeroom.yaml"), moves="octile")
place = room.georef
clear = room.grid.inflated(RADIUS / place.cell_size[0])

route = clear.path(place.cell_at(*DOCK), place.cell_at(*SHELF))
if route is None:
    raise SystemExit("No way is wide enough.")

turns = clear.straighten(route)
for x, y in place.centres(turns):
    print(f"x {x:.3f}  y {y:.3f}")
print(f"{place.metres(turns):.2f} m in {len(turns) - 1} legs")

if len(sys.argv) > 1:
    from PIL import Image, ImageDraw

    colours = np.uint8([(35, 40, 52), (190, 196, 206), (242, 241, 237)])  # Wall, too near, clear.
    cells = room.grid.open.astype(int) + clear.open
    picture = Image.fromarray(colours[cells].repeat(4, 0).repeat(4, 1))
    corners = (turns[:, ::-1] * 4 + 2).ravel().tolist()
    ImageDraw.Draw(picture).line(corners, fill=(213, 50, 30), width=4, joint="curve")
    picture.save(sys.argv[1])
