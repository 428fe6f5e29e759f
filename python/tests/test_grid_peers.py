"""Grids agree with SciPy, scikit-image and plain searches on seeded maps."""

import itertools

import networkx as nx
import numpy as np
import pytest
from scipy import ndimage
from skimage.graph import MCP, MCP_Geometric

import floodrun as fr
from support import assert_same, neighbours, offsets, pick, random_cells

every_shape = pytest.mark.parametrize("shape", [(23, 70), (1, 40), (40, 1), (5, 6, 7)], ids=str)


@pytest.fixture(params=range(3))
def random(request):
    return np.random.default_rng(request.param)


def as_networkx(cells, steps):
    nodes = list(map(tuple, np.argwhere(cells).tolist()))
    near = {at: [to for to in neighbours(at, steps, cells.shape) if cells[to]] for at in nodes}
    return nx.DiGraph(near)


def assert_walks(route, graph, start, ends):
    places = list(map(tuple, route.places.tolist()))
    assert places[0] == start
    assert places[-1] in ends
    assert len(places) == route.length + 1
    assert nx.is_path(graph, places)


@every_shape
@pytest.mark.parametrize("moves", [4, 8])
def test_regions_are_those_of_ndimage(random, shape, moves):
    cells = random_cells(random, shape, walls=0.55)
    structure = ndimage.generate_binary_structure(len(shape), 1 if moves == 4 else len(shape))
    labels, count = ndimage.label(cells, structure)
    regions = fr.Grid(cells, moves=moves).regions()
    assert regions.count == count
    assert_same(regions.labels, labels)
    assert_same(regions.sizes, np.bincount(labels.ravel())[1:])


@every_shape
@pytest.mark.parametrize("moves", [4, 8, "knight", "one way"])
def test_step_counts_and_routes_are_those_of_networkx(random, shape, moves):
    cells = random_cells(random, shape)
    steps = offsets(4, len(shape))[1:] if moves == "one way" else offsets(moves, len(shape))
    grid = fr.Grid(cells, moves=steps if moves == "one way" else moves)
    graph = as_networkx(cells, steps)
    sources, goals, starts = pick(random, cells, 3), pick(random, cells, 4), [3, 0, 1]
    each = np.full((3, *shape), np.inf)
    for from_one, source in zip(each, sources, strict=True):
        for cell, length in nx.shortest_path_length(graph, source).items():
            from_one[cell] = length

    def as_steps(distances, limit=10**6):
        return np.where(distances <= limit, distances, -1).astype(np.int32)

    assert_same(grid.distances(sources), as_steps(each.min(axis=0)))
    assert_same(grid.distances(sources, limit=4.5), as_steps(each.min(axis=0), 4))
    assert_same(
        grid.distances(sources, start_distances=starts), as_steps((each.T + starts).T.min(axis=0))
    )

    field = grid.field(sources)
    assert_same(field.nearest, as_steps(np.where(field.distances < 0, np.inf, each.argmin(axis=0))))
    for goal, route in zip(goals, grid.paths([(sources[0], goal) for goal in goals]), strict=True):
        assert (route.length if route else np.inf) == each[0][goal]
        if route:
            assert_walks(route, graph, sources[0], [goal])
            assert_walks(field.route(goal), graph, sources[field.nearest[goal]], [goal])
    route = grid.path(sources[0], goals)
    assert (route.length if route else np.inf) == min(each[0][goal] for goal in goals)


@every_shape
@pytest.mark.parametrize("moves", [4, 8])
def test_the_mean_rule_is_that_of_mcp_geometric(random, shape, moves):
    is_open = random_cells(random, shape, walls=0.15)
    costs, sources = (
        np.where(is_open, random.uniform(1, 10, shape), np.inf),
        pick(random, is_open, 2),
    )
    peer = MCP_Geometric(costs, fully_connected=moves == 8, sampling=(30,) * len(shape))
    grid = fr.Grid.from_costs(costs, moves=moves, rule="mean", cell_size=30)
    np.testing.assert_allclose(grid.distances(sources), peer.find_costs(sources)[0], rtol=1e-12)


@every_shape
@pytest.mark.parametrize("most", [1, 9])
def test_the_enter_rule_is_that_of_mcp_less_the_start(random, shape, most):
    costs = random.integers(0, most, shape, endpoint=True)
    source, goal = pick(random, costs >= 0, 2)
    expected = MCP(costs, fully_connected=False).find_costs([source])[0] - costs[source]
    grid = fr.Grid.from_costs(costs)
    assert_same(grid.distances(source), expected)
    route = grid.path(source, goal)
    assert route.length == expected[goal] == costs[tuple(route.places[1:].T)].sum()


def simulate(cells, steps, start, exits, hazards):
    """The time of an escape, tick by tick."""

    def spread(front):
        return {to for at in front for to in neighbours(at, steps, cells.shape) if cells[to]}

    safe, hazard = set() if exits == "edge" else set(exits), set(hazards)
    walker = seen = {start} - hazard
    for time in itertools.count():
        if walker & safe or not walker:
            return time if walker else None
        if exits == "edge" and any(
            len(list(neighbours(at, steps, cells.shape))) < len(steps) for at in walker
        ):
            return time + 1
        hazard |= spread(hazard) - safe
        walker = spread(walker) - hazard - seen
        seen = seen | walker


@pytest.mark.parametrize("moves", [4, 8, "knight"])
def test_an_escape_takes_the_time_of_a_simulation(random, moves):
    outcomes = set()
    for case in range(30):
        cells = random_cells(random, (9, 11), walls=0.25)
        start, *others = pick(random, cells, 5)
        exits = "edge" if case % 3 == 0 else others[:2]
        hazards = [cell for cell in others[2:] if cell not in others[:2]]
        route = fr.Grid(cells, moves=moves).escape(start, exits, hazards)
        assert (route and route.length) == simulate(cells, offsets(moves, 2), start, exits, hazards)
        outcomes.add(route is None)
    assert outcomes == {True, False}


@pytest.mark.parametrize(("breaks", "jumps"), [(0, 0), (1, 0), (0, 1), (2, 1)])
def test_breaks_jumps_and_keys_agree_with_a_search_over_their_states(random, breaks, jumps):
    for _ in range(5):
        cells = random_cells(random, (7, 8))
        start, goal, key, *doors = map(tuple, random.permutation(np.argwhere(cells))[:9].tolist())

        def successors(state, cells=cells, key=key, doors=doors):
            at, breaks_left, jumps_left, has_key = state
            for leap, moves in enumerate([4, "knight"]):
                for to in neighbours(at, offsets(moves, 2), cells.shape):
                    left = breaks_left - (not cells[to]), jumps_left - leap
                    if min(left) >= 0 and (has_key or to not in doors):
                        yield to, *left, has_key or to == key

        expected = fr.search((start, breaks, jumps, False), successors, lambda s, g=goal: s[0] == g)
        route = fr.Grid(cells).path(
            start, goal, breaks=breaks, jumps=jumps, keys={"a": key}, doors={"a": doors}
        )
        assert (route and route.length) == (expected and expected.length)
