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


def test_a_heuristic_spares_states_and_keeps_the_length():
    def walk(**options):
        expanded = []

        def steps(at):
            expanded.append(at)
            return [at + 1, at - 1, at + 1j, at - 1j]

        return fr.search(0, steps, lambda at: at == 9 + 9j, **options).length, len(expanded)

    length, count = walk(heuristic=lambda at: abs(at.real - 9) + abs(at.imag - 9))
    assert (length, count) == (18, 18)
    assert isinstance(length, int)
    assert walk()[0] == 18


def test_an_inconsistent_heuristic_is_still_exact():
    roads = {"s": [("a", 1), ("b", 3)], "a": [("b", 1)], "b": [("g", 3)]}
    estimates = {"a": 4, "b": 0, "g": 0}
    route = fr.search("s", roads.get, "g".__eq__, weighted=True, heuristic=estimates.get)
    assert (route.length, "".join(route.places)) == (5, "sabg")
    with pytest.raises(TypeError, match="a heuristic returns a number, not None"):
        fr.search("s", roads.get, "g".__eq__, weighted=True, heuristic={}.get)
