"""Prepared maps, tables of distances and strong regions, against SciPy."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse import csgraph

import floodrun as fr
from support import assert_same


@pytest.mark.parametrize("seed", range(6))
def test_a_matrix_and_strong_regions_agree_with_scipy(seed):
    random = np.random.default_rng(seed)
    matrix = sparse.csr_array(random.integers(1, 99, (80, 80)) * (random.random((80, 80)) < 0.025))
    graph, sources = fr.Graph.from_scipy(matrix), random.integers(0, 80, 12)
    expected = csgraph.dijkstra(matrix, indices=sources)
    for either in graph, graph.prepare():
        assert_same(either.distance_matrix(sources, np.arange(80)), expected)
        assert_same(either.distance_matrix(iter(sources)), expected[:, sources])

    count, labels = csgraph.connected_components(matrix, connection="strong")
    regions = graph.regions(strong=True)
    assert regions.count == count == len(set(zip(labels, regions.labels, strict=True)))


def test_a_prepared_map_keeps_its_names_and_serves_many_threads():
    fast = fr.Graph.from_edges([("a", "b"), ("b", "c"), ("d", "e")]).prepare()
    assert "contraction hierarchy" in repr(fast)
    with ThreadPoolExecutor(4) as pool:
        routes = pool.map(lambda _: fast.path("a", "c").places.tolist(), range(200))
    assert list(routes) == [["a", "b", "c"]] * 200
    assert [route and route.length for route in fast.paths([("c", "a"), ("a", "e")])] == [2, None]
    assert_same(fast.distance_matrix("a", ["c", "e"]), np.array([[2, -1]], np.int32))


def test_a_graph_takes_its_own_nodes_as_many():
    graph = fr.Graph.from_edges([("a", "b")])
    assert graph.distance_matrix(graph.nodes).tolist() == [[0, 1], [1, 0]]


def test_a_prepared_map_and_its_pickle_are_not_changed_by_a_later_edit():
    grid = fr.Grid([".#.", "..."])
    fast = grid.prepare()
    grid.set((1, 1), open=False)
    for either in fast, pickle.loads(pickle.dumps(fast)):
        assert either.path((0, 0), (0, 2)).length == 4


def test_what_cannot_be_done_is_refused_at_once():
    with pytest.raises(ValueError, match="negative weight"):
        fr.Graph.from_edges([(0, 1)], weights=[-1], directed=True).prepare()
    with pytest.raises(ValueError, match="memory budget"):
        fr.Graph([[]]).distance_matrix(np.zeros(100_000, int))
