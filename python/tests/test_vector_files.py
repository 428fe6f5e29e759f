"""Vector layers as GDAL writes them: each format, rasterising, and what is refused."""

import json
import shutil
import struct
import zipfile

import numpy as np
import pytest
import shapely
from rasterio.features import rasterize

import floodrun as fr
from command import UTM, write_raster
from towns import NORTH, WEST, both, frame, points, refused, save

STREET = ["LINESTRING (2 5, 98 5)"]
WALK = [[90, 80, 70, 60, 50, 40, 30, 20, 10, 0]]


@pytest.fixture
def street(tmp_path):
    """Ten cells of road, with a shelter on the last."""
    roads = save(frame(STREET), tmp_path / "roads.gpkg")
    safe = save(points((95, 5), id=[7]), tmp_path / "safe.gpkg")
    return {"roads": roads, "safe": safe, "resolution": 10, "speed": 1}


@pytest.mark.parametrize("kind", ["shp", "shp.zip", "gpkg", "geojson"])
@pytest.mark.parametrize("crs", ["EPSG:32610", "EPSG:4326", "EPSG:2913", "EPSG:3857"])
def test_each_format_in_any_system_gives_the_same_town(tmp_path, street, kind, crs):
    homes = points((15, 5), (55, 5), crs=crs, Residents=[3, 4.5])
    safe = points((95, 5), crs=crs, name=["Église"])
    street |= {
        "population": save(homes, tmp_path / f"homes.{kind}"),
        "safe": save(safe, tmp_path / f"church.{kind}"),
    }
    values, report, _ = both(tmp_path, "flow", **street, field={"population": "residents"})
    assert values.tolist() == [[0] + [3] * 4 + [7.5] * 5]
    assert both(tmp_path, "shelter", **street)[1]["shelters"][0]["id"] == "Église"
    assert report["people"]["total"] == 7.5


@pytest.mark.parametrize("kind", ["shp", "gpkg", "geojson"])
def test_heights_parts_and_missing_shapes_are_read(tmp_path, street, kind):
    roads = frame(["MULTILINESTRING ((2 5, 50 5), (50 5, 98 5))", None]).force_3d(4)
    values, _, notes = both(tmp_path, **street | {"roads": save(roads, tmp_path / f"r.{kind}")})
    assert values.tolist() == WALK
    assert "1 of its 2 features" in notes


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:3857"])
def test_with_no_system_that_is_true_to_scale_the_grid_is_in_utm(crs):
    layers = {"roads": frame(STREET, crs), "safe": points((95, 5), crs=crs)}
    town = fr.Evacuation.from_files(**layers, resolution=10, speed=1)
    assert (town.georef.epsg, town.georef.transform) == (32610, (WEST, 10, 0, NORTH, 0, -10))
    assert town.travel().tolist() == WALK


def test_a_resolution_is_in_metres_where_the_system_is_in_feet():
    layers = {"roads": frame(STREET, "EPSG:2913"), "safe": points((95, 5))}
    georef = fr.Evacuation.from_files(**layers, resolution=10).georef
    assert (georef.epsg, georef.cell_size) == (2913, pytest.approx((10 / 0.3048,) * 2))


@pytest.mark.parametrize(
    "text",
    [
        "id,x,y\n7,425095,5095995\n",
        "Shelters of 2024\n\nID;Easting (m);Northing (m)\r\n7;425095,0;5095995,0\r\n;;\r\n",
        "id,x,y\n-,m,m\n7.0,425095,5095995\nTotal,425095,5095995\n",
        "name\tLatitude\tLongitude\n7\t{lat}\t{lon}\n",
        '\ufeff"X","Y","id"\n{lon},{lat},7\n',
    ],
)
def test_a_table_of_points(tmp_path, street, text):
    place = points((95, 5), crs="EPSG:4326").geometry[0]
    street["safe"] = tmp_path / "safe.csv"
    street["safe"].write_text(text.format(lon=place.x, lat=place.y), encoding="utf-8")
    values, report, _ = both(tmp_path, "shelter", **street)
    assert values.tolist() == [[7] * 10]
    assert [shelter["id"] for shelter in report["shelters"]] == [7]


def test_a_table_that_fits_as_a_raster_stays_one(tmp_path):
    (tmp_path / "safe.csv").write_text("x,y\n1,0\n0,0\n")
    values, *_ = both(tmp_path, safe=tmp_path / "safe.csv", cell_size=3, speed=1, moves=4)
    assert values.tolist() == [[0, 3], [3, 6]]


def test_a_layer_of_several_is_named_after_a_colon(tmp_path, street):
    path = save(frame(STREET), tmp_path / "town.gpkg", layer="roads")
    save(points((95, 5)), path, layer="Shelters")
    assert "'roads', 'Shelters'" in refused(**street | {"roads": path})
    assert "no layer 'paths'" in refused(**street | {"roads": f"{path}:paths"})
    named = {"roads": f"{path}:roads", "safe": f"{path}:shelters"}
    assert both(tmp_path, **street | named)[0].tolist() == WALK


def test_a_deleted_record_takes_its_shape_with_it(tmp_path, street):
    street["safe"] = save(points((5, 5), (95, 5), id=[3, 7]), tmp_path / "two.shp")
    table = bytearray((tmp_path / "two.dbf").read_bytes())
    table[struct.unpack_from("<H", table, 8)[0]] = ord("*")
    (tmp_path / "two.dbf").write_bytes(table)
    assert both(tmp_path, "shelter", **street)[0].tolist() == [[7] * 10]


def test_a_zipped_folder_in_capitals(tmp_path, street):
    save(frame(STREET), tmp_path / "r.shp")
    with zipfile.ZipFile(tmp_path / "r.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("__MACOSX/data/._R.SHP", "junk")
        for part in "shp", "dbf", "prj":
            archive.write(tmp_path / f"r.{part}", f"data/R.{part.upper()}")
    assert both(tmp_path, **street | {"roads": tmp_path / "r.zip"})[0].tolist() == WALK


def random_shape(random):
    corners = random.uniform(-60, 460, (random.integers(3, 8), 2)) * (1, -0.75) + (WEST, NORTH)
    if random.random() < 0.5:
        return shapely.LineString(corners)
    area = shapely.make_valid(shapely.Polygon(corners), method="structure")
    return area.difference(area.centroid.buffer(random.uniform(1, 60), quad_segs=2))


def test_rasterising_agrees_with_gdal_but_for_grazed_cells(tmp_path):
    random, compared = np.random.default_rng(1), 0
    grid = write_raster(tmp_path / "safe.tif", np.ones((30, 40), "u1"))
    for shape in (random_shape(random) for _ in range(200)):
        if not shape.intersects(shapely.box(WEST + 1, NORTH - 299, WEST + 399, NORTH - 1)):
            continue
        roads = frame(STREET).set_geometry([shape])
        found = fr.Evacuation.from_files(safe=grid, roads=roads).travel() == 0
        wanted = rasterize([shape], (30, 40), transform=UTM["transform"], all_touched=True)
        for row, col in np.argwhere(found != wanted):
            middle = shapely.Point(WEST + 10 * col + 5, NORTH - 10 * row - 5)
            inner, outer = (middle.buffer(half, cap_style="square") for half in (4.9, 5.1))
            assert shape.intersects(outer) and not shape.intersects(inner)
        compared += 1
    assert compared > 150


@pytest.mark.parametrize("part", ["dbf", "prj"])
def test_a_shapefile_needs_its_other_files(tmp_path, street, part):
    street["roads"] = save(frame(STREET), tmp_path / "r.shp")
    (tmp_path / f"r.{part}").unlink()
    assert f"r.shp: its .{part}" in refused(**street)


@pytest.mark.parametrize("kind", ["shp", "shp.zip", "gpkg", "geojson"])
def test_a_truncated_file_is_refused(tmp_path, street, kind):
    path = save(frame(STREET * 50), tmp_path / f"r.{kind}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    assert f"r.{kind}:" in refused(**street | {"roads": path})


def test_bad_layers_are_refused_with_their_cause(tmp_path, street):
    def homes(layer, **options):
        return refused(**street | options, population=save(layer, tmp_path / "homes.geojson"))

    counted = {"field": {"population": "n"}}
    assert "no field 'n'" in (message := homes(points((5, 5), age=[1], sex=["f"]), **counted))
    assert "'age', 'sex'" in message
    assert "feature 2 has 'many'" in homes(points((5, 5), (9, 5), n=["1", "many"]), **counted)
    assert "feature 1 has '-2'" in homes(points((5, 5), n=[-2]), **counted)
    assert "--field population=NAME" in homes(frame(["POLYGON ((0 0, 9 0, 9 9, 0 0))"]))
    assert "empty" in homes(points((5, 5))[:0])
    assert "does not overlap" in homes(points((500_000, 5)))
    assert "would not fit in memory" in homes(points((5, 50)), resolution=1e-4)
    swapped = tmp_path / "swapped.geojson"
    swapped.write_text(json.dumps({"type": "Point", "coordinates": [46, -123.9]}))
    assert "does not overlap" in refused(**street | {"safe": swapped})
    assert "needs a raster" in refused(**street, arrival=street["roads"])
    assert "--resolution" in refused(roads=street["roads"], safe=street["safe"])
    shutil.copy(swapped, tmp_path / "safe.kml")
    assert "KML" in refused(**street | {"safe": tmp_path / "safe.kml"})


def test_a_result_never_replaces_a_shapefiles_prj(tmp_path, street):
    town = fr.Evacuation.from_files(**street | {"roads": save(frame(STREET), tmp_path / "r.shp")})
    with pytest.raises(ValueError, match="shapefile"):
        town.travel().write(tmp_path / "r.asc")
