"""Small towns as vector files, and a way to ask the command and Python the same question."""

import json

import geopandas as gpd
import numpy as np
import pytest
import shapely

import floodrun as fr
from command import attempt, read_raster

WEST, NORTH = 425_000, 5_096_000
RESULTS = {"speed": "needed_speed"}


def frame(shapes, crs="EPSG:32610", **fields):
    """Shapes in well-known text, given in metres east and south of the town's corner."""
    placed = shapely.transform(shapely.from_wkt(shapes), lambda at: (WEST, NORTH) + at * (1, -1))
    return gpd.GeoDataFrame(fields, geometry=placed, crs="EPSG:32610").to_crs(crs)


def points(*places, **options):
    return frame([f"POINT ({east} {south})" for east, south in places], **options)


def save(features, path, **options):
    features.to_file(path, **options)
    return path


def flags(options):
    """Python's keywords as the command's flags."""
    words = ["evacuate"]
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if isinstance(value, dict):
            value = [f"{key}={item}" for key, item in value.items()]
        for item in value if isinstance(value, list) else [value]:
            words += [flag] if item is True else [flag, item]
    return words


def both(folder, result="travel", **options):
    """The map, the summary and the notes, on which the command and Python must agree."""
    path = folder / "result.tif"
    status, output, notes = attempt(*flags(options), "--result", result, "--json", "-o", path)
    assert status == 0, notes
    town = fr.Evacuation.from_files(**options)
    values = getattr(town, RESULTS.get(result, result))()
    np.testing.assert_array_equal(values, read_raster(path))
    assert town.report(result) == json.loads(output)
    assert len(town.notes) == notes.count("note: ")
    return values, town.report(result), notes


def refused(**options):
    """The command's message, where Python must refuse too."""
    status, output, message = attempt(*flags(options))
    assert (status, output) == (2, ""), message
    with pytest.raises((ValueError, OSError)) as raised:
        fr.Evacuation.from_files(**options).travel()
    assert "--" not in str(raised.value)
    return message
