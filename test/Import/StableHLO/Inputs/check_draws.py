"""Holds the results of rng.mlir to their distributions, by Kolmogorov and Smirnov's test."""

import sys
from statistics import NormalDist

import numpy as np


def check(sample, distribution):
    values, counts = np.unique(sample, return_counts=True)
    expected = [distribution(float(x)) for x in values]
    distance = abs(np.cumsum(counts) / sample.size - expected).max()
    # A true sample is further off once in a thousand.
    assert distance < 1.95 / np.sqrt(sample.size), distance


batches = [np.load(path) for path in sys.argv[1:]]
assert all((first == second).all() for first, second in batches)
once, total, normal, small, halves = (batch[0] for batch in batches)
check(once, lambda x: (x + 1) / 4)
check(total, NormalDist(18, np.sqrt(18 * 16 / 12)).cdf)
check(normal, NormalDist(5, 2).cdf)
check(small, lambda x: (x + 101) / 200)
check(halves, lambda x: x - 1 + 2**-10)
assert (small.min(), small.max(), halves.min(), halves.max()) == (-100, 99, 1, 2 - 2**-10)
