"""Runs the `floodrun` command that is on PATH, and makes and opens rasters with GDAL."""

import json
import subprocess
import warnings

import numpy as np
import rasterio
from rasterio.errors import NotGeoreferencedWarning
from rasterio.transform import from_origin

UTM = {"crs": "EPSG:32610", "transform": from_origin(425_000, 5_096_000, 10, 10)}


def attempt(*args, stdin=b""):
    done = subprocess.run(["floodrun", *map(str, args)], input=stdin, capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def run(*args, stdin=b""):
    status, output, messages = attempt(*args, stdin=stdin)
    assert status == 0, messages
    return output


def run_json(*args, stdin=b""):
    return json.loads(run(*args, "--json", stdin=stdin))


def refusal(*args, stdin=b""):
    """The message of a command that must exit 2 with no answer."""
    status, output, messages = attempt(*args, stdin=stdin)
    assert (status, output) == (2, ""), messages
    return messages


def open_raster(path, mode="r", **profile):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", NotGeoreferencedWarning)
        return rasterio.open(path, mode, **profile)


def write_raster(path, values, **profile):
    """One band or several, in UTM with 10 m cells unless `profile` says otherwise."""
    bands = np.asarray(values).reshape(-1, *np.shape(values)[-2:])
    count, height, width = bands.shape
    size = {"count": count, "height": height, "width": width, "dtype": bands.dtype}
    with open_raster(path, "w", **size | UTM | profile) as raster:
        raster.write(bands)
    return path


def read_raster(path):
    with open_raster(path) as raster:
        return raster.read(1)
