"""A communicator of mpi4py. Every rank runs these tests."""

import numpy as np
import pytest
from mpi4py import MPI

from mlir_vmap import CallError, vmap

SHARE = """
func.func @share(%x: f32) -> (f32, index, f32) {
  %zero = arith.constant 0.0 : f32
  %ok = arith.cmpf oge, %x, %zero : f32
  cf.assert %ok, "it is negative"
  %total = vmap.batch_reduce sum %x : f32
  %share = arith.divf %x, %total : f32
  %index = vmap.axis_index
  return %share, %index, %total : f32, index, f32
}"""
RANK = MPI.COMM_WORLD.rank
# The first rank has no example.
OWN = np.split(np.arange(4), [0, 3])[RANK]
X = np.float32([1, 1, 2, 4])[OWN]


@pytest.fixture(scope="module")
def share():
    return vmap(SHARE, out_axes=(0, 0, None), comm=MPI.COMM_WORLD)


def test_one_batch_over_all_ranks(share):
    assert [each.tolist() for each in share(X)] == [(X / 8).tolist(), OWN.tolist(), 8]


def test_all_ranks_raise_for_one(share):
    with pytest.raises(CallError, match=r"rank 2: .*it is negative"):
        share(-X if RANK == 2 else X)
    with pytest.raises(ValueError, match="rank 1: argument 0 has the dtype float64"):
        share(X.astype(np.float64) if RANK == 1 else X)
    assert share(X)[2] == 8


def test_another_communicator():
    assert vmap(SHARE, out_axes=(0, 0, None), comm=MPI.COMM_SELF)(X)[2] == X.sum()
    with pytest.raises(TypeError, match="comm must be"):
        vmap(SHARE, comm=MPI.COMM_NULL)
