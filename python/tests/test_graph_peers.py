"""Graphs agree with SciPy and NetworkX on seeded inputs, and keep their names."""

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.sparse import csgraph

import floodrun as fr
from support import assert_same

WEIGHTS = {
    "equal": lambda random, count: np.full(count, 3),
    "0 and 1": lambda random, count: random.integers(0, 2, count),
    "integers": lambda random, count: random.integers(0, 99, count).astype(np.uint8),
    "floats": lambda random, count: random.random(count),
}


def random_matrix(random, weights, size=60, count=130):
    rows, cols = np.divmod(random.choice(size * size, count, replace=False), size)
    ends = rows.astype(np.int32), cols.astype(np.int32)
    return sparse.csr_array((weights(random, count), ends), shape=(size, size))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", WEIGHTS)
@pytest.mark.parametrize("directed", [True, False])
def test_distances_and_regions_are_those_of_csgraph(seed, kind, directed):
    matrix = random_matrix(np.random.default_rng(seed), WEIGHTS[kind])
    graph = fr.Graph.from_scipy(matrix, directed=directed)
    options = {"directed": directed, "indices": [0, 7], "min_only": True}
    assert_same(graph.distances([0, 7]), csgraph.dijkstra(matrix, **options))
    assert_same(graph.distances([0, 7], limit=3), csgraph.dijkstra(matrix, limit=3, **options))

    steps = csgraph.dijkstra(matrix, unweighted=True, **options)
    unweighted = fr.Graph.from_scipy(matrix, weighted=False, directed=directed)
    assert_same(unweighted.distances([0, 7]), np.nan_to_num(steps, posinf=-1).astype(np.int32))
    assert_same(graph.regions().labels, csgraph.connected_components(matrix, directed=False)[1] + 1)


def test_negative_weights_give_what_bellman_ford_gives():
    outcomes = set()
    for seed in range(20):
        matrix = random_matrix(np.random.default_rng(seed), lambda r, n: r.integers(-3, 12, n))
        peer = nx.from_scipy_sparse_array(matrix, create_using=nx.DiGraph)
        graph = fr.Graph.from_scipy(matrix)
        try:
            lengths = nx.single_source_bellman_ford_path_length(peer, 0)
        except nx.NetworkXUnbounded:
            with pytest.raises(fr.NegativeCycleError) as caught:
                graph.distances(0)
            cycle = caught.value.cycle
            assert nx.path_weight(peer, cycle + cycle[:1], "weight") < 0
            outcomes.add("cycle")
        else:
            assert graph.distances(0).tolist() == [lengths.get(n, np.inf) for n in graph.nodes]
            outcomes.add("distances")
    assert len(outcomes) == 2


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok", "bsr"])
@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.csr_matrix])
def test_every_sparse_format_is_read(form, kind):
    matrix = kind([[0, 2, 0], [0, 0, 3], [0, 0, 0]]).asformat(form)
    assert fr.Graph.from_scipy(matrix).distances(1).tolist() == [np.inf, 0, 3]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("weight", [None, "km"])
def test_names_go_in_and_come_out_as_in_networkx(kind, weight):
    random = np.random.default_rng(4)
    names = [("cell", 1), "서울", 7, 0, frozenset("ab"), 2.5, *map(str, range(20))]
    peer = kind()
    peer.add_nodes_from(names)
    for u, v, km in random.integers(0, len(names), (70, 3)).tolist():
        peer.add_edge(names[u], names[v], km=km)
    graph = fr.Graph.from_networkx(peer, weight=weight)
    assert graph.nodes == tuple(peer)
    for source in names[:6]:
        lengths = nx.shortest_path_length(peer, source, weight=weight)
        missing = np.inf if weight else -1
        assert graph.distances(source).tolist() == [lengths.get(name, missing) for name in names]
        field, routes = graph.field([source]), graph.paths([(source, goal) for goal in lengths])
        for (goal, length), batched in zip(lengths.items(), routes, strict=True):
            for route in (graph.path(source, goal), field.route(goal), batched):
                places = route.places.tolist()
                assert (route.length, places[0], places[-1]) == (length, source, goal)
                assert nx.is_path(peer, places)


def test_errors_speak_of_names():
    graph = fr.Graph({"a": {"b": 1}, "b": {"c": -2}, "c": {"b": 1}}, weighted=True)
    with pytest.raises(fr.NegativeCycleError, match="'b' -> 'c'") as caught:
        graph.field("a")
    assert sorted(caught.value.cycle) == ["b", "c"]
    with pytest.raises(OverflowError, match="node 'c'"):
        fr.Graph.from_edges([("a", "b"), ("b", "c")], weights=[2**62] * 2).distances("a")
    with pytest.raises(ValueError, match="from 'a' to 'b' weighs nan"):
        fr.Graph.from_edges([("a", "b")], weights=[np.nan])


@pytest.mark.parametrize(
    "edges",
    [
        [(0, 1), [1, 2]],
        iter([(0, 1), (1, 2)]),
        np.array([[0, 1], [1, 2]], dtype=">u2"),
        np.array([[0, 1], [1, 2]]).T,
        np.array([[0, 1, 9], [1, 2, 9]], dtype=np.uint64)[:, :2],
        np.array([[0, 1], [1, 2]], dtype=object),
    ],
)
def test_edges_may_be_any_array_of_pairs(edges):
    graph = fr.Graph.from_edges(edges)
    assert (graph.nodes, graph.distances(2).tolist()) == (range(3), [2, 1, 0])


def test_listed_names_keep_their_types():
    graph = fr.Graph.from_edges([(1, "1"), ("1", (0, 1))])
    assert graph.nodes == (1, "1", (0, 1))
    assert graph.distances((0, 1)).tolist() == [2, 1, 0]


def test_a_masked_weight_is_no_edge():
    graph = fr.Graph.from_edges([(0, 1), (1, 2)], weights=np.ma.array([1, -9], mask=[0, 1]))
    assert graph.distances(0).tolist() == [0, 1, np.inf]
