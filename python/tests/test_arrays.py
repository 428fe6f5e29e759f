"""Any array is read as its plain copy is."""

import tracemalloc

import numpy as np
import pytest

import floodrun as fr
from support import assert_same, random_cells

CELLS = random_cells(np.random.default_rng(1), (9, 131))
COSTS = np.random.default_rng(2).integers(0, 100, (9, 131))
NUMBER_TYPES = [np.dtype(code) for code in np.typecodes["AllInteger"] + np.typecodes["Float"]]
BOTH_ORDERS = NUMBER_TYPES + [dtype.newbyteorder() for dtype in NUMBER_TYPES]


def opens(cells, **options):
    return fr.Grid(cells, **options).regions().labels > 0


def flood(costs, **options):
    return fr.Grid.from_costs(costs, **options).distances((0, 0))


def unaligned(array):
    moved = np.ndarray(array.shape, array.dtype, bytearray(array.nbytes + 1), offset=1)
    moved[...] = array
    return moved


def read_only(array):
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


@pytest.mark.parametrize("dtype", BOTH_ORDERS, ids=str)
def test_every_number_type_works_in_either_byte_order(dtype):
    assert_same(opens((CELLS * 100).astype(dtype)), CELLS)
    assert_same(opens(COSTS.astype(dtype), wall=7), COSTS != 7)
    assert_same(flood(COSTS.astype(dtype)), flood(COSTS))
    assert_same(flood(COSTS.astype(dtype), rule="mean"), flood(COSTS, rule="mean"))


@pytest.mark.parametrize(
    "arrange",
    [
        np.transpose,
        np.asfortranarray,
        unaligned,
        read_only,
        np.ma.array,
        np.ndarray.tolist,
        lambda a: a[:, ::2],
        lambda a: a[::-1, ::-3],
        lambda a: a.astype(object),
        lambda a: np.broadcast_to(a[0], a.shape),
    ],
)
@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, np.float32])
def test_memory_order_does_not_matter(arrange, dtype):
    cells, costs = arrange(CELLS.astype(dtype)), arrange(COSTS.astype(dtype))
    assert_same(opens(cells), np.array(cells, dtype=bool))
    assert_same(flood(costs), flood(np.array(costs, dtype=float, order="C")))


def test_a_volume_may_be_in_any_order():
    cells = random_cells(np.random.default_rng(3), (4, 5, 6)).transpose(2, 0, 1)
    assert_same(opens(cells), cells)


def test_a_memory_map_works(tmp_path):
    np.save(tmp_path / "cells.npy", CELLS)
    assert_same(opens(np.load(tmp_path / "cells.npy", mmap_mode="r")), CELLS)


def test_any_byte_but_zero_is_true():
    odd = np.array([[0, 1, 2, 255]], dtype=np.uint8).view(bool)
    assert opens(odd).tolist() == [[False, True, True, True]]
    assert opens(odd, wall=True).tolist() == [[True, False, False, False]]
    assert flood(odd).tolist() == [[0, 1, 2, 3]]


@pytest.mark.parametrize("dtype", [np.int8, np.int64, float, object])
def test_masked_cells_are_walls_whatever_they_hide(dtype):
    cells = np.ma.array([[1, -9, 1, 0]], mask=[[0, 1, 0, 0]], dtype=dtype)
    assert opens(cells).tolist() == [[True, False, True, False]]
    assert opens(cells, wall=1).tolist() == [[False, False, False, True]]
    assert flood(cells).tolist() == [[0, np.inf, np.inf, np.inf]]
    assert cells.data.tolist() == [[1, -9, 1, 0]]


def test_nan_cells_are_walls():
    cells = [[np.nan, 2.5, -0.0]]
    assert opens(cells).tolist() == [[False, True, False]]
    assert opens(cells, wall=2.5).tolist() == [[False, False, True]]
    assert opens(cells, wall=[]).tolist() == [[False, True, True]]


def test_wall_names_the_walls_and_opens_the_rest():
    cells = np.array([[0, 1, 2, 255]], dtype=np.uint8)
    assert opens(cells, wall=[1, 255]).tolist() == [[True, False, True, False]]
    assert opens(cells, wall=np.float32(2)).tolist() == [[True, True, False, True]]
    assert opens(cells, wall=[-1, 0.5, 256, np.nan, np.inf]).all()
    assert opens(np.float16([[0.1, 1]]), wall=0.1).tolist() == [[False, True]]


@pytest.mark.parametrize("stray", [2, -1])
@pytest.mark.parametrize("at", [0, 1, 4095, 4096, 4097, 8999])
@pytest.mark.parametrize("first_open", [0, 5000])
def test_a_second_value_is_found_wherever_it_stands(stray, at, first_open):
    cells = (np.arange(9000) >= first_open).astype(np.int16)
    cells[at] = stray
    with pytest.raises(ValueError, match=rf"{stray} at \(0, {at}\).*wall=.*from_costs"):
        fr.Grid([cells])


def test_one_negative_value_is_not_taken_for_open():
    with pytest.raises(ValueError, match="-1 at"):
        fr.Grid([[0, -1]])


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        (["S.#", "Xd*"], {}),
        ("\nS #\nx.D\n", {}),
        ([b"..#\r\n", b"#..\n"], {}),
        ([[".", ".", "#"], ["#", ".", "."]], {}),
        (np.array([list(".#"), list(".."), list("#.")], dtype=">U1").T, {}),
        (["110", "011"], {}),
        (["001", "100"], {"wall": 1}),
        (["a#벽", "~Xé"], {"wall": "벽~"}),
        (["a#벽", "~Xé"], {"wall": ["벽", "~"]}),
    ],
)
def test_rows_of_characters_are_read_as_the_command_reads_them(cells, options):
    assert opens(cells, **options).tolist() == [[True, True, False], [False, True, True]]


def test_layers_of_rows_are_a_volume():
    assert opens([[".#"], ["#."]]).tolist() == [[[True, False]], [[False, True]]]


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, np.float32])
def test_numpy_allocates_nothing_for_a_contiguous_map_or_its_results(dtype):
    cells = np.ones((300, 300), dtype)
    tracemalloc.start()
    grid = fr.Grid(cells)
    grid.distances((0, 0)), grid.field((0, 0)), grid.regions()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < cells.size // 4


def test_a_grid_does_not_follow_later_changes_to_its_array():
    cells = np.ones((1, 3))
    walls, costs = fr.Grid(cells), fr.Grid.from_costs(cells)
    cells[:] = 0
    assert walls.distances((0, 0)).tolist() == costs.distances((0, 0)).tolist() == [[0, 1, 2]]
