"""Runs programs on extents that do not fit. An argument is a regular expression for their code."""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass

import numpy as np

TYPES = """!v = tensor<?xf32>
!m = tensor<?x?xf32>
!s = tensor<f32>
func.func private @dot(%a: !v, %b: !v) -> !s {
  %zero = arith.constant dense<0.0> : !s
  %y = linalg.dot ins(%a, %b : !v, !v) outs(%zero : !s) -> !s
  return %y : !s
}
"""
CONSTANTS = """%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%one = arith.constant 1.0 : f32
%none = arith.constant dense<0.0> : !s
"""
GPU = "--target=cuda --emulate"
EVERY_PATH = ("", "--loops", "--optimize=false", GPU)


@dataclass
class Case:
    """`code` makes a %y of `result` from %a, %b... With no `message`, the call succeeds.

    A list is the shape of a mapped tensor with dynamic extents, and a number is a shared index. An
    array holds a scalar for each example.
    """

    message: str | None
    code: str
    result: str
    arguments: tuple
    paths: tuple = ("",)
    batch: int = 3


def case(message, code, result, *arguments, **options):
    return Case(message, code, result, arguments, **options)


def gather(index):
    return f"""%y = linalg.generic {{iterator_types = ["parallel"],
        indexing_maps = [affine_map<(i) -> ({index})>, affine_map<(i) -> (i)>]}}
        ins(%a : !v) outs(%b : !v) {{ ^bb0(%x: f32, %old: f32): linalg.yield %x : f32 }} -> !v"""


def pack(padding):
    return (
        f"%y = linalg.pack %a {padding} inner_dims_pos = [0] inner_tiles = [%c] into %b : !v -> !m"
    )


def guarded(code):
    return f"%y = scf.if %c -> !s {{ {code} scf.yield %t : !s }} else {{ scf.yield %none : !s }}"


SECOND = "the extent of axis 0 of operand #1 does not fit the other operands"
FIRST = "axis 0 of operand #0 does not fit"
RESULT = "the extent of axis 0 of the result does not fit the operands"
SIZE = "a size is negative or overflows"
SLICE = "the slice does not fit the extent of axis 0"
TILES = "the tiles do not fit the extent of axis 0"
BYTES = "out of memory: the size of a buffer is negative or overflows"

DOT = "%y = func.call @dot(%a, %b) : (!v, !v) -> !s"
CONVOLUTION = "%y = linalg.conv_1d ins(%a, %b : !v, !v) outs(%c : !v) -> !v"
SLICE_OF_A = "%y = tensor.extract_slice %a[%b] [%c] [%d] : !v to !v"
INSERT = "%y = tensor.insert_slice %a into %b[%c] [%d] [1] : !v into !v"
EXPAND = "%y = tensor.expand_shape %a [[0, 1]] output_shape [%b, %c] : !v into !m"
RESHAPE = """%shape = tensor.from_elements %b, %c : tensor<2xindex>
    %y = tensor.reshape %a(%shape) : (!v, tensor<2xindex>) -> !m"""
PAD = "%y = tensor.pad %a low[%b] high[%c] { ^bb0(%i: index): tensor.yield %one : f32 } : !v to "
SQUARE = """%empty = tensor.empty(%b, %b) : !m
    %y = linalg.fill ins(%a : f32) outs(%empty : !m) -> !m"""
BUFFER = """%m = memref.KIND(%b, %b) : memref<?x?xf32>
    memref.store %a, %m[%c1, %c1] : memref<?x?xf32>
    %y = memref.load %m[%c1, %c1] : memref<?x?xf32>"""
# The second round adds a vector that has grown.
GROWING = """%y = scf.for %i = %c0 to %b step %c1 iter_args(%v = %a) -> !v {
      %w = arith.addf %v, %a : !v
      %twice = tensor.concat dim(0) %w, %w : (!v, !v) -> !v
      scf.yield %twice : !v
    }"""
# The sum of the first %b elements of %a, by way of a size that differs between examples.
RAGGED = """%head = tensor.extract_slice %a[0] [%b] [1] : !v to !v
    %y = func.call @dot(%head, %head) : (!v, !v) -> !s"""
CONSTANT_MISFIT = """%four = arith.constant dense<1.0> : tensor<4xf32>
    %five = arith.constant dense<1.0> : tensor<5xf32>
    %v = tensor.cast %four : tensor<4xf32> to !v
    %t = linalg.dot ins(%v, %five : !v, tensor<5xf32>) outs(%none : !s) -> !s"""
FLOATS, NOBODY, SOMEBODY = np.float32([1, 2, 3]), np.zeros(3, bool), np.arange(3) == 1

CASES = [
    case(SECOND, DOT, "!s", [5], [4], paths=EVERY_PATH),
    case(SECOND, "%y = arith.addf %a, %b : !v", "!v", [4], [1]),
    case("operand #2", "%y = math.fma %a, %a, %b : !v", "!v", [4], [5]),
    case(
        SECOND, "%y = linalg.softmax dimension(0) ins(%a : !v) outs(%b : !v) -> !v", "!v", [4], [5]
    ),
    case(FIRST, CONVOLUTION, "!v", [6], [3], [5]),
    case(None, CONVOLUTION, "!v", [1], [3], [0]),
    case(FIRST, gather("3 - i"), "!v", [9], [5]),
    case(FIRST, gather("0"), "!v", [0], [5]),
    case(FIRST, gather("(i * 2) mod 6"), "!v", [4], [4]),
    case(None, gather("(i * 2) mod 6"), "!v", [5], [4]),
    # Upstream would take what the cast claims to the op before it.
    case(
        RESULT,
        """%e = linalg.exp ins(%a : !v) outs(%a : !v) -> !v
        %t = tensor.cast %e : !v to tensor<50000000xf32>
        %y = tensor.extract %t[%b] : tensor<50000000xf32>""",
        "f32",
        [4],
        0,
    ),
    case(
        "the rank of the result is not that of the operand",
        "%u = tensor.cast %a : !v to tensor<*xf32> %y = tensor.cast %u : tensor<*xf32> to !m",
        "!m",
        [4],
    ),
    case(SECOND, "%y = tensor.concat dim(1) %a, %b : (!m, !m) -> !m", "!m", [3, 2], [2, 2]),
    case(
        RESULT, "%y = tensor.concat dim(0) %a, %a : (!v, !v) -> tensor<7xf32>", "tensor<7xf32>", [4]
    ),
    case("the product of the sizes is not the extent that they split", EXPAND, "!m", [6], 2, 4),
    case(SIZE, EXPAND, "!m", [6], -2, -3),
    case(SIZE, EXPAND, "!m", [0], 2**32, 2**32),
    case("the new shape has another number of elements", RESHAPE, "!m", [6], 2, 4),
    case(SIZE, RESHAPE, "!m", [6], 2**63 - 1, -6),
    case(
        "the number of elements overflows",
        """%n = tensor.dim %a, %c1 : !m
        %t = tensor.splat %one[%n, %n] : !m
        %flat = tensor.collapse_shape %t [[0, 1]] : !m into !v
        %y = tensor.dim %flat, %c0 : !v""",
        "index",
        [0, 2**32],
    ),
    case(SIZE, PAD + "!v", "!v", [4], -1, 1),
    case(SIZE, PAD + "!v", "!v", [4], 2**63 - 1, 2**63 - 1),
    case(RESULT, PAD + "tensor<6xf32>", "tensor<6xf32>", [4], 2, 1),
    case(SLICE, SLICE_OF_A, "!v", [6], 0, 4, 2),
    case(SLICE, SLICE_OF_A, "!v", [6], 2, 4, -1),
    case(SLICE, SLICE_OF_A, "!v", [6], 0, 5, 2**62),
    case(SLICE, SLICE_OF_A, "!v", [6], 3, -1, 1),
    case(SLICE, SLICE_OF_A, "!v", [6], np.arange(3), 5, 1),
    case(None, SLICE_OF_A, "!v", [6], 5, 9, 0),
    case(SLICE, INSERT, "!v", [3], [6], 4, 3),
    case(SLICE, INSERT, "!v", [3], [6], -1, 3),
    case(FIRST, INSERT, "!v", [3], [6], 0, 4),
    case(
        SLICE,
        """%y = scf.forall (%i) in (%b) shared_outs(%out = %a) -> !v {
          %t = tensor.splat %one : tensor<1xf32>
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %t into %out[%i] [1] [1] : tensor<1xf32> into !v
          }
        }""",
        "!v",
        [4],
        5,
    ),
    case(
        FIRST,
        """%at = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
        %rows = tensor.cast %at : tensor<2x1xindex> to tensor<?x1xindex>
        %y = tensor.scatter %a into %b[%rows] scatter_dims([0]) unique
            : (!v, !v, tensor<?x1xindex>) -> !v""",
        "!v",
        [3],
        [6],
    ),
    case("a tile size is not positive, or overflows", pack(""), "!m", [0], [2, 0], 0),
    case(TILES, pack(""), "!m", [5], [3, 2], 2),
    case(TILES, pack("padding_value(%one : f32)"), "!m", [4], [3, 2], 2),
    case("axis 1 of operand #1", pack(""), "!m", [6], [3, 3], 2),
    case(
        TILES,
        "%y = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [%c] into %b : !m -> !v",
        "!v",
        [3, 2],
        [7],
        2,
    ),
    case(SIZE, "%y = tensor.splat %a[%b] : !v", "!v", FLOATS, -1),
    case(SIZE, SQUARE, "!m", FLOATS, 2**32),
    # One example can be counted, but not the bytes of the batch.
    case(BYTES, SQUARE, "!m", np.ones(2**16, np.float32), 2**24, paths=EVERY_PATH),
    case(BYTES, BUFFER.replace("KIND", "alloc"), "f32", FLOATS, 2**31, paths=("", GPU)),
    case(BYTES, BUFFER.replace("KIND", "alloca"), "f32", FLOATS, -2),
    case(SECOND, GROWING, "!v", [2], 2),
    case(None, GROWING, "!v", [2], 1),
    case(SLICE, RAGGED, "!s", [4], np.array([4, 5, 0])),
    case(None, RAGGED, "!s", [4], np.array([4, 1, 0])),
    case(SECOND, guarded(DOT.replace("%y", "%t")), "!s", [5], [4], SOMEBODY),
    case(None, guarded(DOT.replace("%y", "%t")), "!s", [5], [4], NOBODY, paths=("", GPU)),
    case(SECOND, guarded(CONSTANT_MISFIT), "!s", 0, 0, SOMEBODY),
    case(None, guarded(CONSTANT_MISFIT), "!s", 0, 0, NOBODY),
    case(None, DOT, "!s", [5], [4], batch=0, paths=EVERY_PATH),
    # No example runs, but no result can have the shape 0 by -1.
    case(BYTES, "%y = tensor.splat %a[%b] : !v", "!v", FLOATS[:0], -1),
    case(
        "the program's own",
        """%m = tensor.dim %a, %c0 : !v
        %is_short = arith.cmpi ult, %m, %c1 : index
        cf.assert %is_short, "the program's own"
        """
        + DOT.replace(
            "func.call @dot(%a, %b) : (!v, !v)", "linalg.dot ins(%a, %b : !v, !v) outs(%none : !s)"
        ),
        "!s",
        [5],
        [4],
    ),
]


def describe(argument, batch):
    """Returns the type, the axis and the array of an argument."""
    if isinstance(argument, list):
        return f"tensor<{'?x' * len(argument)}f32>", "0", np.ones((batch, *argument), np.float32)
    if isinstance(argument, int):
        return "index", "none", np.int64(argument)
    return {"f": "f32", "b": "i1", "i": "index"}[argument.dtype.kind], "0", argument


def is_right(case, flags, folder):
    types, axes, arrays = zip(*(describe(each, case.batch) for each in case.arguments), strict=True)
    arguments = ", ".join(f"%{name}: {type}" for name, type in zip("abcd", types, strict=False))
    source = f"""{TYPES} func.func @f({arguments}) -> {case.result} {{
        {CONSTANTS} {case.code}
        return %y : {case.result} }}"""
    command = ["vmap-run", "-", "--func=f", f"--in-axes={','.join(axes)}", *flags.split()]
    for position, array in enumerate(arrays):
        np.save(f"{folder}/{position}.npy", array)
        command.append(f"--input={folder}/{position}.npy")
    done = subprocess.run(command, input=source, capture_output=True, text=True, timeout=120)
    if done.returncode == bool(case.message) and (case.message or "") in done.stderr:
        return True
    print(f"{case.code}\n{case.arguments} {flags}: expected {case.message}")
    print(f"status {done.returncode}: {done.stderr[-500:]}\n")
    return False


with tempfile.TemporaryDirectory() as folder:
    chosen = [case for case in CASES if re.search("".join(sys.argv[1:]), case.code)]
    verdicts = [is_right(case, flags, folder) for case in chosen for flags in case.paths]
sys.exit(not (verdicts and all(verdicts)))
