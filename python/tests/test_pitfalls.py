"""Mistakes that widely used libraries make."""

import numpy as np
import pytest
from numpy import inf, nan
from scipy.sparse import coo_array

import floodrun as fr
from support import assert_same


def from_edges(edges):
    ends, weights = [edge[:2] for edge in edges], [edge[2] for edge in edges]
    return fr.Graph.from_edges(ends, weights=weights, directed=True)


def from_adjacency(edges):
    nodes = range(1 + max(max(edge[:2]) for edge in edges))
    return fr.Graph([[(v, w) for u, v, w in edges if u == node] for node in nodes], weighted=True)


def from_scipy(edges):
    rows, cols, weights = zip(*edges, strict=True)
    size = 1 + max(rows + cols)
    return fr.Graph.from_scipy(coo_array((weights, (rows, cols)), shape=(size, size)))


every_builder = pytest.mark.parametrize("build", [from_edges, from_adjacency, from_scipy])


@every_builder
@pytest.mark.parametrize(
    ("edges", "expected"),
    [
        pytest.param([(0, 1, 0), (1, 2, 2), (0, 2, 7)], [0, 0, 2], id="zero weight"),
        pytest.param([(0, 1, 1e-9)], [0, 1e-9], id="tiny weight"),
        pytest.param([(0, 1, 3), (0, 1, 5)], [0, 3], id="parallel edges"),
        pytest.param(
            [(0, 1, 3 * 10**9), (1, 2, 3 * 10**9), (0, 2, 4 * 10**9)], [0, 3e9, 4e9], id="wide sum"
        ),
        pytest.param([(0, 1, 4), (2, 2, -1)], [0, 4, inf], id="negative cycle out of reach"),
        pytest.param([(0, 1, inf), (0, 2, 1)], [0, inf, 1], id="inf is no edge"),
    ],
)
def test_every_weight_counts_as_given(build, edges, expected):
    assert build(edges).distances(0).tolist() == expected


@every_builder
def test_a_nan_weight_is_an_error(build):
    with pytest.raises(ValueError, match="from 0 to 1 weighs nan"):
        build([(0, 1, nan)])


@every_builder
def test_the_cycle_reported_is_a_cycle(build):
    with pytest.raises(fr.NegativeCycleError) as caught:
        build([(0, 1, 1), (1, 2, -2), (2, 1, 1), (1, 0, 0)]).distances(0)
    assert sorted(caught.value.cycle) == [1, 2]


@pytest.mark.parametrize("dtype", [np.int32, np.float32, None])
def test_integers_do_not_pass_through_float32(dtype):
    costs = np.array([[1, 16777216, 1, 1]], dtype=dtype)
    assert fr.Grid.from_costs(costs).distances((0, 0))[0, -1] == 16777218


def test_a_nan_cost_is_a_wall():
    distances = fr.Grid.from_costs([[1, 1, 1], [1, 1, nan]]).distances((0, 0))
    assert distances.tolist() == [[0, 1, 2], [1, 2, inf]]


def test_already_there_is_a_route_of_one_cell():
    route = fr.Grid(["..."]).path((0, 1), (0, 1))
    assert route
    assert (route.length, route.places.tolist()) == (0, [[0, 1]])


def test_no_route_is_none():
    assert fr.Grid([".#."]).path((0, 0), (0, 2)) is None


def test_a_start_on_a_wall_is_an_error_naming_the_cell():
    with pytest.raises(ValueError, match="0,1 is on a wall"):
        fr.Grid([".#."]).path((0, 1), (0, 2))


def test_diagonals_neither_zigzag_nor_squeeze():
    assert fr.Grid(np.ones((3, 5)), moves="octile").path((1, 0), (1, 4)).length == 4
    assert fr.Grid([".#", "#."], moves="octile").path((0, 0), (1, 1)) is None
    assert fr.Grid([".#", "#."], moves=8).path((0, 0), (1, 1)).length == 1


def test_a_second_search_leaves_the_first_result_alone():
    grid = fr.Grid(["..."])
    first, field = grid.distances((0, 0)), grid.field((0, 0))
    grid.distances((0, 2)), grid.field((0, 2))
    assert first.tolist() == field.distances.tolist() == [[0, 1, 2]]


def test_labels_do_not_overflow():
    regions = fr.Grid(np.indices((400, 400)).sum(axis=0) % 2).regions()
    assert regions.count == regions.labels.max() == 80_000


def test_tiny_and_empty_shapes_work():
    maps = [[[1]], [[1, 0, 1]], [[1], [0], [1]], np.ones((2, 0, 3)), [[]]]
    assert [fr.Grid(cells).regions().count for cells in maps] == [1, 2, 2, 0, 0]
    assert_same(fr.Grid(np.ones((2, 0, 3))).field([]).distances, np.empty((2, 0, 3), np.int32))
    assert_same(fr.Graph([]).distances([]), np.empty(0, np.int32))
    assert fr.Graph.from_edges([]).regions().count == 0


@pytest.mark.parametrize(
    ("drawing", "time"), [("*X.D/XX../S..*", None), ("S.D/X*X", None), ("S..D*", 3), ("S.D", 2)]
)
def test_the_hazard_follows_its_rules(drawing, time):
    cells = np.array([list(row) for row in drawing.split("/")])
    route = fr.Grid(cells).escape(np.argwhere(cells == "S")[0], cells == "D", cells == "*")
    assert (route and route.length) == time


@pytest.mark.parametrize(
    "arrange", [np.transpose, lambda a: a[:, ::2], lambda a: a[::-1], lambda a: a.astype(">i4")]
)
def test_memory_order_is_not_misread(arrange):
    costs = arrange(np.arange(20).reshape(4, 5))
    plain = fr.Grid.from_costs(costs.tolist()).distances((0, 0))
    assert_same(fr.Grid.from_costs(costs).distances((0, 0)), plain)


def test_an_offset_leaps_over_a_barrier():
    route = fr.Grid([".#."], moves=[(0, 2)]).path((0, 0), (0, 2))
    assert route.places.tolist() == [[0, 0], [0, 2]]
