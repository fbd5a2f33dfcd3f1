"""Writes rows whose operands are tensors, and whose types follow from their arrays."""

import re
from dataclasses import dataclass

import numpy as np

from rows import Operand, Result, Row, round_to, tensor_type

EXAMPLES = 3
# Compiling is what a row costs. So a variant of a row that runs on every path takes only these:
# scalar code, batching rules with our loops, and upstream's loops with no batching.
MAIN_PATHS = ("lanes", "chunks", "loops")


@dataclass
class Tensor:
    """`values` has the examples on its first axis, unless it is shared."""

    element: str
    values: np.ndarray
    shared: bool = False
    # The extents in the type, as in "?x3". The default is that of the row.
    extents: str | None = None

    def get_type(self, is_dynamic):
        shape = np.shape(self.values)[0 if self.shared else 1 :]
        if self.extents is not None:
            return tensor_type(self.extents.split("x"), self.element)
        return tensor_type(["?"] * len(shape) if is_dynamic else shape, self.element)


class Scalar(Tensor):
    def get_type(self, is_dynamic):
        return self.element


def index(value):
    return Scalar("index", value, shared=np.ndim(value) == 0)


class Numbers:
    """Draws whole numbers, whose sums are exact in any order."""

    def __init__(self):
        self.generator = np.random.default_rng(0)

    def __call__(self, element, *shape, low=-4, high=4, shared=False):
        def draw():
            size = shape if shared else (EXAMPLES, *shape)
            return self.generator.integers(
                *((0, 1) if element == "i1" else (low, high)), size, endpoint=True
            )

        values = draw() + 1j * draw() if element.startswith("complex") else draw()
        return Tensor(element, round_to(element, values), shared)


def make_row(ops, code, operands, results, *, dynamic=False, paths=None, note="", **allowance):
    """In `code`, @0, @1... are the types of the operands, and @r0, @r1... those of the results."""
    types = {str(i): x.get_type(dynamic) for i, x in enumerate(operands)}
    types |= {f"r{i}": y.get_type(dynamic) for i, y in enumerate(results)}
    return Row(
        ops,
        re.sub(r"@(r?\d)\b", lambda found: types[found[1]], code),
        [Operand(x.get_type(dynamic), x.values, x.shared) for x in operands],
        [Result(y.get_type(dynamic), y.values, **allowance) for y in results],
        note,
        runs_on=lambda path: paths is None or path in paths,
    )
