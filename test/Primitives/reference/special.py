"""References for Special.mlir. special-accuracy.test has the infinities, at which SciPy and C
disagree."""

from functools import partial

from sources import LazyModule, case, from_scipy, np

special = LazyModule("scipy.special")


def evaluate(name, x):
    return getattr(special, name)(x.astype(np.float64))


from_scipy(partial(evaluate, "erfinv"), row="erfinv")
case("erfinv", [-1, 1, 2, np.nan, 0, 1 - 2**-8])

for name in ["i0", "i0e", "i1", "i1e", "j0", "j1", "k0", "k0e", "k1", "k1e", "y0", "y1"]:
    from_scipy(partial(evaluate, name), row=f"bessel_{name}")
    case(f"bessel_{name}", [0, -1, np.nan, 2**-10, 3, 10])
