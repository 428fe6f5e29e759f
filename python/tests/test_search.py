"""Searches over the caller's own states."""

import itertools

import networkx as nx
import numpy as np
import pytest

import floodrun as fr


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("weight", [None, "weight"])
def test_lengths_are_those_of_networkx(seed, weight):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(np.random.default_rng(seed).integers(0, 25, (50, 3)).tolist())
    start = next(iter(graph))
    lengths = nx.shortest_path_length(graph, start, weight=weight)

    def successors(node):
        return ((to, data[weight]) if weight else to for to, data in graph[node].items())

    for goal in graph:
        route = fr.search(start, successors, goal.__eq__, weighted=bool(weight))
        assert (route and route.length) == lengths.get(goal)
        assert route is None or nx.is_path(graph, route.places.tolist())


def test_a_pair_is_a_state_unless_the_search_is_weighted():
    route = fr.search((0, 0), lambda at: [(at[0] + 1, 5)], lambda at: at[0] == 2)
    assert (route.length, route.places.tolist()) == (2, [(0, 0), (1, 5), (2, 5)])


def test_states_with_one_hash_stay_apart():
    assert hash(-1) == hash(-2)
    assert fr.search(-1, lambda n: [n - 1], lambda n: n == -3).length == 2


class Mine(BaseException):
    pass


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("where", ["successors", "generator", "is_goal", "hash", "eq"])
def test_an_exception_in_a_callback_comes_through_unchanged(weighted, where):
    error, calls = Mine(), []

    def passes(place):
        calls.append(place)
        if place == where and calls.count(place) == 2:
            raise error

    class State:
        def __hash__(self):
            return passes("hash") or 0

        def __eq__(self, other):
            return passes("eq") or False

    def steps():
        yield (State(), 1) if weighted else State()
        passes("generator")

    def successors(state):
        return passes("successors") or steps()

    with pytest.raises(Mine) as caught:
        fr.search(State(), successors, lambda _: passes("is_goal"), weighted=weighted)
    assert caught.value is error
    assert calls[-1] == where


@pytest.mark.parametrize("successors", [lambda n: [n + 1], itertools.count])
def test_an_endless_search_stops_at_its_budget(successors):
    with pytest.raises(ValueError, match="budget"):
        fr.search(0, successors, lambda n: False, memory_budget=100_000)


@pytest.mark.parametrize(
    ("step", "kind", "cause"),
    [
        (1, TypeError, r"\(state, weight\) pair"),
        ((1, "far"), TypeError, r"\(state, weight\) pair"),
        (([1], 1), TypeError, "unhashable"),
        ((1, -1), ValueError, "-1"),
        ((1, np.nan), ValueError, "NaN"),
        ((1, 2**53 + 1), OverflowError, "float64"),
    ],
)
def test_a_bad_step_raises_an_error_that_names_the_cause(step, kind, cause):
    with pytest.raises(kind, match=cause):
        fr.search(0, lambda n: [step], lambda n: n == 1, weighted=True)
