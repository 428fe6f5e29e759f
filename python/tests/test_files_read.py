"""The command reads what GDAL, NumPy and Pillow write."""

import gzip
import io

import numpy as np
import pytest
import rasterio
from PIL import Image
from skimage.graph import MCP_Geometric

from command import open_raster, refusal, run_json, write_raster

SHAPE = (37, 53)
TILES = {"tiled": True, "blockxsize": 16, "blockysize": 32}
TYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"]


def random_costs(dtype, shape=SHAPE, highest=None):
    random = np.random.default_rng(1)
    if np.dtype(dtype).kind == "f":
        return (random.random(shape) * 100 + 1).astype(dtype)
    return random.integers(1, highest or min(np.iinfo(dtype).max, 2**40), shape).astype(dtype)


def assert_costs(path, costs, *options, stdin=b""):
    """Each cell's cost is part of its own distance, so equal distances mean equal costs."""
    start = (0,) * costs.ndim
    place = ",".join(map(str, start))
    args = ["distances", path, "--costs", "mean", "--moves", 8, "--from", place, *options]
    found = np.array(run_json(*args, stdin=stdin)["distances"], dtype=float)
    wanted, _ = MCP_Geometric(np.ascontiguousarray(costs, dtype=float)).find_costs([start])
    np.testing.assert_allclose(np.nan_to_num(found, nan=np.inf), wanted, rtol=1e-12)


def open_cells(path, *options, stdin=b"", folder):
    run_json("regions", path, *options, "-o", folder / "labels.npy", stdin=stdin)
    return np.load(folder / "labels.npy") > 0


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"compress": "lzw", "predictor": 2, "blockysize": 5},
        {"compress": "deflate", "predictor": 2, "endianness": "big", **TILES},
    ],
)
def test_geotiff_of_every_type(tmp_path, dtype, options):
    costs = random_costs(dtype)
    assert_costs(write_raster(tmp_path / "a.tif", costs, **options), costs)


@pytest.mark.parametrize("compress", ["none", "packbits", "lzw", "deflate", "zstd"])
@pytest.mark.parametrize("layout", [{}, TILES | {"bigtiff": "yes"}])
def test_geotiff_of_every_compression(tmp_path, compress, layout):
    costs = random_costs("u1", (90, 70), highest=200)
    costs[20:50] = 7
    assert_costs(write_raster(tmp_path / "a.tif", costs, compress=compress, **layout), costs)


@pytest.mark.parametrize("interleave", ["pixel", "band"])
@pytest.mark.parametrize(("dtype", "predictor"), [("i2", 2), ("f4", 3), ("f8", 3), ("f4", 1)])
@pytest.mark.parametrize("layout", [{}, TILES])
def test_geotiff_bands(tmp_path, interleave, dtype, predictor, layout):
    bands = random_costs(dtype, (3, *SHAPE))
    options = {"interleave": interleave, "compress": "zstd", "predictor": predictor, **layout}
    path = write_raster(tmp_path / "a.tif", bands, **options)
    assert_costs(path, bands[2], "--band", 3)


def test_a_missing_band_is_refused(tmp_path):
    path = write_raster(tmp_path / "a.tif", np.ones((2, 3, 3), "u1"))
    assert "no band 3: the file has 2" in refusal("regions", path, "--band", 3)


@pytest.mark.parametrize(("dtype", "bits"), [("u1", 1), ("u1", 4), ("u2", 12), ("u4", 17)])
def test_geotiff_with_packed_bits(tmp_path, dtype, bits):
    costs = np.random.default_rng(2).integers(0, 2**bits, SHAPE).astype(dtype)
    assert_costs(write_raster(tmp_path / "a.tif", costs, nbits=bits, compress="lzw"), costs)


def test_geotiff_of_half_floats(tmp_path):
    costs = random_costs("f2").astype("f4")
    assert_costs(write_raster(tmp_path / "a.tif", costs, nbits=16), costs)


@pytest.mark.parametrize("photometric", ["palette", "miniswhite"])
def test_the_stored_value_counts_and_not_its_colour(tmp_path, photometric):
    costs = random_costs("u1")
    assert_costs(write_raster(tmp_path / "a.tif", costs, photometric=photometric), costs)


@pytest.mark.parametrize(
    ("dtype", "nodata"),
    [
        ("u1", 0),
        ("i2", -9999),
        ("u4", 2**32 - 1),
        ("f4", np.nan),
        ("f4", float(np.finfo("f4").min)),
    ],
)
def test_nodata_is_wall_and_so_are_the_tiles_that_a_sparse_file_omits(tmp_path, dtype, nodata):
    costs, is_wall = random_costs(dtype), np.zeros(SHAPE, bool)
    is_wall[:32, 16:34] = True
    stored = np.where(is_wall, np.array(nodata, dtype), costs)
    path = write_raster(tmp_path / "a.tif", stored, nodata=nodata, sparse_ok=True, **TILES)
    with open_raster(path) as raster:
        assert raster.get_tag_item("BLOCK_OFFSET_1_0", "TIFF", bidx=1) is None
    assert_costs(path, np.where(is_wall, np.inf, costs.astype(float)))


def test_masks_and_alpha_are_nodata(tmp_path):
    costs, opacity = random_costs("u1"), np.full(SHAPE, 255, "u1")
    opacity[5:, 9] = 0
    wanted = np.where(opacity == 0, np.inf, costs)
    assert_costs(write_raster(tmp_path / "alpha.tif", [costs, opacity], alpha="yes"), wanted)
    path = write_raster(tmp_path / "mask.tif", costs)
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True), open_raster(path, "r+") as raster:
        raster.write_mask(opacity)
    assert_costs(path, wanted)


def test_scale_and_offset_are_applied(tmp_path):
    costs = random_costs("i2")
    path = write_raster(tmp_path / "a.tif", costs)
    with open_raster(path, "r+") as raster:
        raster.scales, raster.offsets = [0.25], [3]
    assert_costs(path, costs * 0.25 + 3)


def test_a_cloud_optimised_geotiff_through_gzip_and_a_pipe(tmp_path):
    costs = random_costs("f4")
    path = write_raster(tmp_path / "a.tif", costs, driver="COG", blocksize=16)
    assert_costs("-", costs, stdin=gzip.compress(path.read_bytes()))


@pytest.mark.parametrize("dtype", ["i4", "f8"])
def test_esri_ascii(tmp_path, dtype):
    costs = random_costs(dtype)
    assert_costs(write_raster(tmp_path / "a.asc", costs, driver="AAIGrid"), costs)


@pytest.mark.parametrize("dtype", [*TYPES, "f2", ">i2", ">u4", ">f8"])
@pytest.mark.parametrize(("shape", "order"), [((5, 70), "C"), ((5, 70), "F"), ((3, 4, 5), "F")])
def test_npy(tmp_path, dtype, shape, order):
    costs = random_costs(dtype, shape)
    np.save(tmp_path / "a.npy", np.asarray(costs, order=order))
    assert_costs(tmp_path / "a.npy", costs)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_npy_of_booleans(tmp_path, version):
    cells, file = np.random.default_rng(3).random((3, 4, 5)) > 0.4, io.BytesIO()
    np.lib.format.write_array(file, cells, version)
    assert (open_cells("-", stdin=file.getvalue(), folder=tmp_path) == cells).all()


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.ones(4), "1-D"),
        (np.ones((2, 2), complex), "<c16"),
        (np.ones((2, 2), object), "|O"),
        (np.ones((2, 2), [("a", "u1")]), "records"),
        (np.full((2, 2), 2**63, "u8"), "limit"),
    ],
)
def test_npy_that_is_no_map_is_refused(tmp_path, array, cause):
    np.save(tmp_path / "a.npy", array)
    assert cause in refusal("regions", tmp_path / "a.npy")


def blocks():
    """Squares of 8 pixels, which JPEG keeps well."""
    return np.kron(np.random.default_rng(4).random((5, 7)) > 0.4, np.ones((8, 8), bool))


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        *[("a.png", mode, {}) for mode in ["1", "L", "LA", "P", "RGB", "RGBA"]],
        *[("a.bmp", mode, {}) for mode in ["1", "L", "P", "RGB"]],
        *[("a.jpg", mode, {}) for mode in ["L", "RGB", "CMYK"]],
        ("a.jpg", "L", {"progressive": True}),
        ("a.jpg", "RGB", {"progressive": True}),
        ("a.gif", "P", {}),
        ("a.pbm", "1", {}),
        ("a.pgm", "L", {}),
    ],
)
def test_pictures_are_known_by_their_content(tmp_path, name, mode, options):
    Image.fromarray(blocks()).convert("RGB").convert(mode).save(tmp_path / name, **options)
    assert (
        open_cells("-", stdin=(tmp_path / name).read_bytes(), folder=tmp_path) == blocks()
    ).all()


def test_above_the_threshold_is_open(tmp_path):
    greys = np.arange(256, dtype="u1").reshape(16, 16)
    Image.fromarray(greys).save(tmp_path / "a.png")
    Image.fromarray(greys.astype("u2") * 257).save(tmp_path / "deep.png")
    for name, options, wanted in [
        ("a.png", [], greys > 127),
        ("deep.png", [], greys > 127),
        ("a.png", ["--threshold", 10], greys > 10),
        ("a.png", ["--invert"], greys <= 127),
        ("a.png", ["--wall", 7], greys != 7),
    ]:
        assert (open_cells(tmp_path / name, *options, folder=tmp_path) == wanted).all()


def test_transparency_is_laid_on_white(tmp_path):
    black = [[[0, 0, 0, alpha] for alpha in (0, 127, 128, 255)]]
    Image.fromarray(np.array(black, "u1")).save(tmp_path / "a.png")
    assert open_cells(tmp_path / "a.png", folder=tmp_path).tolist() == [[True, True, False, False]]


def test_a_photograph_is_turned_as_a_viewer_turns_it(tmp_path):
    orientation, quarter_turn, exif = 0x0112, 6, Image.Exif()
    exif[orientation] = quarter_turn
    Image.fromarray(blocks()).convert("L").save(tmp_path / "a.jpg", exif=exif)
    assert (open_cells(tmp_path / "a.jpg", folder=tmp_path) == np.rot90(blocks(), -1)).all()


@pytest.mark.parametrize("kind", ["png", "bmp", "gif", "jpg", "pgm", "npy", "tif", "asc"])
def test_a_truncated_file_is_refused(tmp_path, kind):
    path, values = tmp_path / f"a.{kind}", random_costs("u1")
    if kind == "npy":
        np.save(path, values)
    elif kind in ("tif", "asc"):
        write_raster(path, values)
    else:
        Image.fromarray(values).save(path)
    whole = path.read_bytes()
    for length in (5, 40, len(whole) // 2, len(whole) - 40):
        path.write_bytes(whole[:length])
        assert path.name in refusal("regions", path, "--wall", 0)


def test_a_jpeg_that_declares_more_rows_than_it_holds_is_refused(tmp_path):
    Image.fromarray(random_costs("u1")).save(tmp_path / "a.jpg")
    data = bytearray((tmp_path / "a.jpg").read_bytes())
    height = data.index(b"\xff\xc0") + 5
    data[height : height + 2] = (400).to_bytes(2, "big")
    assert "corrupt" in refusal("regions", stdin=bytes(data))
