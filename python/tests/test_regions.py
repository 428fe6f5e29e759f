"""Regions of equal value."""

import numpy as np
import pytest
from scipy import ndimage

import floodrun as fr


def one_value_at_a_time(values, moves, background):
    """SciPy's labels for each value, renumbered in order of first appearance."""
    structure = ndimage.generate_binary_structure(values.ndim, 1 if moves == 4 else values.ndim)
    labels = np.zeros(values.shape, int)
    for value in set(values.flat) - {background}:
        own = ndimage.label(values == value, structure)[0]
        labels[own > 0] = own[own > 0] + labels.max()
    numbers = {0: 0}
    return np.reshape([numbers.setdefault(at, len(numbers)) for at in labels.flat], values.shape)


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "u8", "f2", "f4", "f8", "?"])
def test_regions_equal_those_of_each_value_alone(dtype):
    random = np.random.default_rng(1)
    for _ in range(12):
        shape = random.integers(1, 20, random.integers(2, 4))
        values = random.integers(0, 3, shape).astype(dtype).T
        moves, background = random.choice([4, 8]), random.choice([0, 1, None])
        expected = one_value_at_a_time(values, moves, background)
        found = fr.regions(values, moves=moves, background=background)
        assert np.array_equal(found.labels, expected)
        assert found.sizes.tolist() == np.bincount(expected.ravel())[1:].tolist()


def test_the_background_is_masked_cells_and_the_values_named():
    row = np.ma.array([[np.nan, np.nan, 1, 1, 1, 0]], mask=[[0, 0, 0, 1, 0, 0]])
    assert fr.regions(row).labels.tolist() == [[1, 1, 2, 0, 3, 0]]
    assert fr.regions(row, background=[np.nan, 1]).labels.tolist() == [[0, 0, 0, 0, 0, 1]]
    assert fr.regions(["aa.b#"], background=".#").labels.tolist() == [[1, 1, 0, 2, 0]]
    assert fr.regions(["1102"]).labels.tolist() == [[1, 1, 0, 2]]
    with pytest.raises(TypeError, match="background"):
        fr.regions([[1]], background="a")


def test_large_integers_are_not_rounded():
    assert fr.regions([[2**62, 2**62 + 1]]).count == 2
