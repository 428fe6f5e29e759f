"""`floodrun evacuate` on rasters that GDAL made: units, resampling, files and refusals."""

import json

import numpy as np
import pytest
from rasterio.transform import Affine, from_origin, xy
from rasterio.warp import transform as project
from skimage.graph import MCP_Geometric

from command import UTM, open_raster, read_raster, refusal, run, run_json, write_raster

NAN, INF = np.nan, np.inf


def cells_of(width, height=None):
    return from_origin(425_000, 5_096_000, width, height or width)


@pytest.fixture
def town(tmp_path):
    """Writes a raster for each keyword, from values or (values, profile), and gives its flags."""

    def flags(**rasters):
        words = ["evacuate"]
        for role, raster in rasters.items():
            values, profile = raster if isinstance(raster, tuple) else (raster, {})
            path = tmp_path / f"{role}.{'asc' if profile.get('driver') else 'tif'}"
            words += [f"--{role}", write_raster(path, np.array(values, "f4"), **profile)]
        return words

    return flags


@pytest.fixture
def result(tmp_path):
    def values(*args):
        run(*args, "-o", tmp_path / "result.tif")
        return read_raster(tmp_path / "result.tif")

    return values


@pytest.fixture
def street(town):
    """A shelter on the right of cells 10 m long, and beyond a wall a cell with no way out."""
    friction, arrival = [[1, NAN, 1, 1, 1, 1, 1]], [[50, 50, 60, 65, 90, NAN, 10]]
    return [*town(friction=friction, arrival=arrival, safe=[[0] * 6 + [1]]), "--speed", 1]


def test_each_result_along_a_street(street, result):
    speeds = ["--speeds", "2,0.5,1", "--delay", 56]
    for options, wanted in [
        (["--result", "travel"], [INF, NAN, 40, 30, 20, 10, 0]),
        (["--result", "basin"], [0, 0, 1, 1, 1, 1, 1]),
        (["--result", "departure"], [-INF, NAN, 55, 65, 90, INF, INF]),
        (["--result", "speed", *speeds], [INF, NAN, 2, 0.5, 0.5, 0.5, 0.5]),
    ]:
        np.testing.assert_array_equal(result(*street, *options), [wanted])


@pytest.mark.parametrize("kind", ["tif", "asc"])
def test_gdal_tells_walls_from_both_infinities(street, tmp_path, kind):
    run(*street, "-o", tmp_path / f"leave.{kind}")
    with open_raster(tmp_path / f"leave.{kind}") as raster:
        assert (raster.crs, raster.transform) == (UTM["crs"], UTM["transform"])
        assert raster.read(1, masked=True).tolist() == [[-INF, None, 55, 65, 90, INF, INF]]


def test_the_summary(street):
    summary = run_json(*street, "--delay", 55)
    assert summary["at_risk"] == {"cells": 4, "area": 400, "people": None}
    assert (summary["in_time"]["cells"], summary["no_route"]["cells"]) == (2, 1)
    assert summary["worst"] == {"cell": [0, 0], "xy": [425_005, 5_095_995], "departure": None}
    assert summary["earliest_deadline"]["departure"] == 55


def test_a_route_with_its_margin(street, tmp_path):
    path = tmp_path / "route.geojson"
    answer = run_json(*street, "--delay", 50, "--from-xy", "425021,5095991", "-o", path)
    assert answer["route"] == [[0, col] for col in range(2, 7)]
    assert (answer["duration"], answer["margin"], answer["tightest"]["cell"]) == (40, 5, [0, 3])
    (feature,) = json.loads(path.read_text())["features"]
    assert feature["geometry"]["coordinates"][0] == [425_025, 5_095_995]
    assert (feature["properties"]["margin"], feature["properties"]["tightest_x"]) == (5, 425_035)
    too_late = run_json(*street, "--delay", 55, "--from", "0,2")
    assert (too_late["duration"], too_late["route"]) == (None, [])


def test_minutes_in_and_out(town, result):
    flags = [*town(arrival=[[9, 2, NAN]]), "--safe", "dry", "--time-unit", "min"]
    np.testing.assert_allclose(result(*flags, "--speed", 1 / 6), [[1, 2, INF]])
    assert result(*flags, "--result", "speed", "--delay", 1.8).tolist() == [[1.22, 0.61, 0.61]]


def test_travel_on_oblong_cells_agrees_with_scikit_image(town, result):
    friction = (1 + np.random.default_rng(1).random((20, 30))).astype("f4")
    safe, place = np.zeros((20, 30)), {"transform": cells_of(4, 7)}
    safe[3, 4] = 1
    wanted, _ = MCP_Geometric(friction.astype(float), sampling=(7, 4)).find_costs([(3, 4)])
    found = result(*town(friction=(friction, place), safe=(safe, place)))
    np.testing.assert_allclose(found, wanted / 1.22)


@pytest.mark.parametrize(
    ("crs", "place"),
    [
        ("EPSG:2913", from_origin(7_330_000, 870_000, 30, 30)),
        ("EPSG:4326", from_origin(-124, 46, 1e-4, 1e-4)),
        ("EPSG:3857", from_origin(-13_800_000, 5_780_000, 10, 10)),
        ("EPSG:3395", from_origin(-13_800_000, 5_750_000, 10, 10)),
        ("EPSG:32610", Affine(6, 8, 425_000, 8, -6, 5_096_000)),
    ],
)
@pytest.mark.parametrize("driver", [{}, {"driver": "AAIGrid"}])
def test_lengths_are_metres_on_the_ground(town, result, crs, place, driver):
    safe = np.zeros((9, 9))
    safe[0, 0] = 1
    profile = {"crs": crs, "transform": place} | (driver if place.is_rectilinear else {})
    found = result(*town(safe=(safe, profile)), "--speed", 1)
    xs, ys = xy(place, [0, 0, 8], [0, 8, 0])
    (lon, *_), (lat, *_) = project(crs, "EPSG:4326", xs, ys)
    east, north = project(crs, f"+proj=aeqd +lon_0={lon} +lat_0={lat} +datum=WGS84", xs, ys)
    np.testing.assert_allclose([found[0, 8], found[8, 0]], np.hypot(east, north)[1:], rtol=5e-4)


def test_arrival_of_any_cell_size_or_orientation(town, result):
    def departure(arrival, place):
        flags = town(safe=[[0, 0, 0, 1]], arrival=(arrival, {"transform": place}))
        return result(*flags).tolist()

    assert departure([[100, 200]], cells_of(20)) == [
        [pytest.approx(100 - 10 / 1.22), 100, 200, INF]
    ]
    fine = [[NAN, 10, 150, 140, NAN, NAN, 1, 1], [30, 20, 130, 160, NAN, NAN, 1, 1]]
    assert departure(fine, cells_of(5)) == [[10, 130, INF, INF]]
    south_up = Affine(10, 0, 425_000, 0, 10, 5_095_980)
    assert departure([[1] * 4, [100, 200, 300, 400]], south_up) == [[100, 200, 300, INF]]


def test_a_shelter_smaller_than_a_cell_is_not_lost(town, result):
    safe = ([[0, 0, 0, 0, 1, 0], [0] * 6], {"transform": cells_of(5)})
    assert result(*town(friction=[[1, 1, 1]], safe=safe), "--speed", 1).tolist() == [[20, 10, 0]]


@pytest.mark.parametrize(("unit", "metres"), [([], 1), (["--elevation-unit", "ft"], 0.3048)])
def test_coarse_heights_are_interpolated(town, result, unit, metres):
    heights = ([[0, 3, 6]], {"transform": from_origin(424_980, 5_096_000, 30, 30)})
    found = result(*town(safe=[[0, 0, 1, 0, 0]], elevation=heights), "--speed", 1, *unit)
    up, down = (10 * np.exp(3.5 * (abs(s * metres + 0.05) - 0.05)) for s in (0.1, -0.1))
    np.testing.assert_allclose(found, [[2 * up, up, 0, down, 2 * down]])


@pytest.mark.parametrize("cell", [4, 10, 20, 40])
def test_population_keeps_its_total(town, cell):
    people = np.random.default_rng(2).integers(0, 9, (40 // cell, 40 // cell))
    safe = np.zeros((4, 5))
    safe[0, 4] = 1
    population = (people, {"transform": cells_of(cell)})
    summary = run_json(*town(safe=safe, arrival=np.full((4, 5), 999), population=population))
    assert summary["at_risk"]["people"] == pytest.approx(people.sum())
    assert summary["in_time"]["people"] == pytest.approx(people.sum())


def test_esri_and_epsg_spellings_of_one_system_go_together(town, result):
    for crs in ("EPSG:26910", "EPSG:2913", "EPSG:5070", "EPSG:27700", "EPSG:3035", "EPSG:2056"):
        arrival = ([[70, 80]], {"crs": crs, "driver": "AAIGrid"})
        assert result(*town(safe=([[0, 1]], {"crs": crs}), arrival=arrival))[0, 0] == 70


def test_arrays_with_no_place_need_a_cell_size(tmp_path, result):
    np.save(tmp_path / "safe.npy", [[1, 0], [0, 0]])
    flags = ["evacuate", "--safe", tmp_path / "safe.npy", "--speed", 1]
    assert "--cell-size" in refusal(*flags)
    assert result(*flags, "--cell-size", "3,4").tolist() == [[0, 3], [4, 5]]


def test_what_cannot_be_answered_is_refused_with_its_cause(town, result):
    safe = [[0, 0, 1]]
    other_zone = ([[9, 9, 9]], {"crs": "EPSG:32611"})
    assert "does not overlap" in refusal(*town(safe=safe, arrival=other_zone))
    assert "gdalwarp" in refusal(*town(safe=(safe, {"crs": "ESRI:54009"})))
    assert "safe" in refusal(*town(safe=[[0, NAN, 0]]))
    assert "positive" in refusal(*town(safe=safe), "--speed", -1)
    assert "positive" in refusal(*town(safe=safe), "--speeds", "1,0")
    assert "needs --arrival" in refusal(*town(safe=safe), "--result", "departure")
    assert "outside the map" in refusal(*town(safe=safe), "--from-xy", "-124,46")
    assert "does not cover 1" in refusal(*town(safe=safe, elevation=[[1, 1]]))
    feet = {"crs": "EPSG:2913"}
    assert "--elevation-unit" in refusal(*town(safe=(safe, feet), elevation=(safe, feet)))
    short = town(safe=safe, arrival=[[9]])
    assert "does not cover 2 of the walkable cells, the first at 0,1" in refusal(*short)
    assert result(*short, "--uncovered-dry").tolist() == [[9, INF, INF]]
