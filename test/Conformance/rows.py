"""What the tables of conformance are written with."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

# A bf16 is held as the float32 of the same value.
DTYPES = {
    "i1": np.bool_,
    "index": np.int64,
    "bf16": np.float32,
    "complex<f32>": np.complex64,
    "complex<f64>": np.complex128,
    **{f"f{bits}": f"float{bits}" for bits in (16, 32, 64)},
    **{f"{sign}i{bits}": f"int{bits}" for bits in (8, 16, 32, 64) for sign in ("", "s")},
    **{f"ui{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
}


def split_type(type):
    """Returns the extents of a type, as text, and its element type."""
    tensor = re.fullmatch(r"tensor<((?:[\d?]+x)*)(.*)>", type)
    return (tensor[1].split("x")[:-1], tensor[2]) if tensor else ([], type)


def tensor_type(shape, element):
    return f"tensor<{''.join(f'{extent}x' for extent in shape)}{element}>"


def get_width(element):
    return 64 if element == "index" else int(re.search(r"\d+", element)[0])


def round_to(element, values):
    """Returns the nearest floats that `element` holds, or the low bits of integers.

    Give Python's integers in an array of objects, since NumPy turns large ones into floats.
    """
    values = np.asarray(values)
    with np.errstate(all="ignore"):
        if element in ("bf16", "f16"):
            values = values.astype(np.longdouble)
            step = get_spacing(element, values)
            values = np.where(np.isfinite(values), np.rint(values / step) * step, values)
        elif values.dtype == object and "f" not in element:
            values = np.asarray(values % (1 << get_width(element)), object).astype(np.uint64)
        return values.astype(DTYPES[element])


def get_spacing(element, values):
    """Returns the unit in the last place that each of `values` has as an `element`."""
    info = np.finfo(DTYPES[element])
    exponent = np.frexp(np.maximum(np.abs(values), info.tiny).astype(np.longdouble))[1] - 1
    return np.ldexp(np.longdouble(1), exponent - (7 if element == "bf16" else info.nmant))


@dataclass
class Operand:
    """A scalar or a tensor. `values` has the examples on its first axis, unless it is shared."""

    type: str
    values: np.ndarray
    shared: bool = False
    # For each of these, the examples that have it run again with this operand as a constant.
    constants: Sequence = ()

    def __post_init__(self):
        self.values = round_to(split_type(self.type)[1], self.values)


@dataclass
class Result:
    """`expected` has the examples on its first axis, and may be more precise than the type.

    With no allowance the bits must be those of its rounding, but any NaN equals any other. The
    ULP of a complex number is that of its magnitude.
    """

    type: str
    expected: np.ndarray
    ulps: float = 0
    absolute: float = 0
    # Where the op leaves open what an element is, if anywhere.
    is_unspecified: np.ndarray | bool = False
    # Another right answer for each element, such as the other zero.
    alternative: np.ndarray | None = None
    # What tells it from the row's other results.
    note: str = ""


@dataclass
class Row:
    """Code for one example, from the operands $x0, $x1... to the results $y0, $y1...

    Any other $name is a value of its own. `ops` names, with spaces between, the ops that the row
    stands for.
    """

    ops: str
    body: str
    operands: Sequence[Operand]
    results: Sequence[Result]
    # What tells it from other rows with the same ops and types.
    note: str = ""
    # Functions, globals and aliases that the body needs.
    prelude: str = ""
    # Returns whether the row runs on the path of this name. Say why not in a comment.
    runs_on: Callable[[str], bool] = lambda path: True
    # The examples that run with constants for all operands, if not all of them do.
    constant_examples: Sequence[int] | None = None

    @property
    def name(self):
        operands = ", ".join(operand.type for operand in self.operands)
        results = ", ".join(dict.fromkeys(result.type for result in self.results))
        return f"{self.ops} {self.note} ({operands}) -> ({results})".replace("  ", " ")


@dataclass
class Refusal:
    """An op that has no meaning here. The error matches `message`, and is on a line with `op`."""

    op: str
    function: str
    message: str
