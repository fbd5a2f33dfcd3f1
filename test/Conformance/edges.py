"""The element types, and the values of each at which ops tend to go wrong."""

import itertools

import numpy as np

from rows import DTYPES, get_spacing, get_width, round_to

INTEGERS = ("i1", "i8", "i16", "i32", "i64", "index")
FLOATS = ("f16", "bf16", "f32", "f64")
COMPLEXES = ("complex<f32>", "complex<f64>")


def integer_edges(width):
    """Returns signed Python integers of any width, in an array of objects."""
    half = 1 << (width - 1)
    values = [0, 1, -1, 2, -2, 3, 7, -7, 100, width - 1, half - 1, -half, 1 - half, half // 3]
    return np.array(list(dict.fromkeys(signed(np.array(values, object), width))), object)


def signed(integers, width):
    """Returns the low bits of any integers as signed Python integers."""
    half = 1 << (width - 1)
    return (unsigned(integers, width) + half) % (2 * half) - half


def unsigned(integers, width):
    return np.asarray(integers).astype(object) % (1 << width)


def edges(element):
    """Returns about 15 values of `element`, as rows hold them."""
    if element.startswith("complex"):
        inf, nan = np.inf, np.nan
        parts = [(0, 0), (-0.0, -0.0), (1, 0), (-1, 0), (-1, -0.0), (0, 1), (0.5, -2), (-3, 4)]
        parts += [(1e-20, 1e-20), (1e30, -1e30), (inf, 1), (1, -inf), (nan, 1)]
        return round_to(element, [complex(*pair) for pair in parts])
    if element not in FLOATS:
        return round_to(element, integer_edges(get_width(element)))
    info = np.finfo(DTYPES[element])
    largest = np.longdouble(2) ** info.maxexp - get_spacing(element, info.max)
    finite = [0, -0.0, 1, -1, 0.5, -2.5, 3, 0.1, 1 + get_spacing(element, 1.0)]
    extremes = [get_spacing(element, 0.0), -info.tiny, largest, -largest]
    return round_to(element, np.array([*finite, *extremes, np.inf, -np.inf, np.nan], np.longdouble))


def combinations(*arrays):
    """Returns arrays that together go through every choice of one value from each of `arrays`."""
    choices = np.array(list(itertools.product(*(range(len(array)) for array in arrays))))
    return [np.asarray(array)[chosen] for array, chosen in zip(arrays, choices.T, strict=True)]


def sample(element, shape, seed=0):
    """Returns an array of `shape` that is drawn from the edges of `element`."""
    return np.random.default_rng(seed).choice(edges(element), shape)
