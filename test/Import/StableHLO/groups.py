"""What cases.py is written with."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import jax
import jax.extend
import numpy as np
from jax.extend.mlir import ir
from jax.extend.mlir.dialects import func
from jax.interpreters import mlir

BATCH = 3
GROUPS = {}


@dataclass
class Argument:
    draw: Callable
    shared: bool = False
    # Its shape for jax.export, as in "n, 3".
    symbolic: str = ""


@dataclass
class Case:
    name: str
    function: Callable
    arguments: tuple
    tolerance: float


@dataclass
class Group:
    platform: str = "cpu"
    generic: bool = False
    constraints: tuple = ()
    cases: list = field(default_factory=list)


def group(name, **options):
    GROUPS[name] = Group(**options)


def case(name, function, *arguments, tolerance=2e-5):
    """Adds to the last group. With no tolerance, the sign of a zero counts too."""
    list(GROUPS.values())[-1].cases.append(Case(name, function, arguments, tolerance))


def exact(name, function, *arguments):
    case(name, function, *arguments, tolerance=0)


def normal(*shape, dtype="f4"):
    def draw(generator):
        real, imaginary = generator.normal(size=(2, BATCH, *shape))
        return (real + 1j * imaginary if dtype[0] == "c" else real).astype(dtype)

    return Argument(draw)


def integers(low, high, *shape, dtype="i4"):
    """From `low` to `high` inclusive."""
    return Argument(lambda rng: rng.integers(low, high + 1, (BATCH, *shape)).astype(dtype))


def listed(values, dtype="f4"):
    """Each example has these values, from another start."""
    array = np.array(values, dtype)
    return Argument(lambda _: np.stack([np.roll(array, i, 0) for i in range(BATCH)]))


def each(values, dtype="i4"):
    """One of `values` for each example."""
    return Argument(lambda _: np.array(values, dtype))


def pairs(values, dtype="f4"):
    """Two arguments, in which each of `values` meets each."""
    first, second = np.meshgrid(*2 * [np.array(values, dtype)])
    return listed(first.ravel(), dtype), listed(second.ravel(), dtype)


def shared(argument):
    return replace(argument, shared=True)


def symbolic(argument, shape):
    return replace(argument, symbolic=shape)


def spelled(text, reference=None):
    """Returns as a function the `@main` of `text`, for an op that JAX has no way to emit.

    Where XLA cannot run it, `reference` takes its place on the CPU, in a group for CUDA.
    """
    with mlir.make_ir_context():
        module = ir.Module.parse(text)
        types = ir.SymbolTable(module.operation)["main"].type.results
        dtypes = {"f32": "f4", "f64": "f8", "i1": "?", "i32": "i4", "ui32": "u4", "ui64": "u8"}
        results = [jax.core.ShapedArray(t.shape, dtypes[str(t.element_type)]) for t in types]

    def lower(context, *operands):
        module = ir.Module.parse(text)
        signature = ir.SymbolTable(module.operation)["main"].type
        name = mlir.merge_mlir_modules(context.module_context.module, "spelled", module)
        return func.CallOp(signature.results, ir.FlatSymbolRefAttr.get(name), operands).results

    primitive = jax.extend.core.Primitive("spelled")
    primitive.multiple_results = True
    primitive.def_abstract_eval(lambda *_: results)
    mlir.register_lowering(primitive, lower)
    if reference:
        mlir.register_lowering(primitive, mlir.lower_fun(reference), platform="cpu")
    return primitive.bind


def apply_each(*functions):
    return lambda *arguments: [function(*arguments) for function in functions]


def with_gradients(function):
    def compute(*arguments):
        result, back = jax.vjp(function, *arguments)
        return result, back(result)

    return compute


def one_op(op, operands, result, reference=None):
    types = [f"tensor<{name}>" for name in operands.split()]
    names = [f"%{chr(ord('a') + index)}" for index in range(len(types))]
    name, _, attributes = op.partition(" ")
    arguments = ", ".join(map("{}: {}".format, names, types))
    text = f"""func.func @main({arguments}) -> tensor<{result}> {{
      %0 = "{name}"({", ".join(names)}) {{{attributes}}} : ({", ".join(types)}) -> tensor<{result}>
      return %0 : tensor<{result}> }}"""
    return spelled(text, reference and (lambda *xs: [reference(*xs)]))


def convolve(layouts, strides=(1, 1), padding="VALID", **options):
    return partial(
        jax.lax.conv_general_dilated,
        window_strides=strides,
        padding=padding,
        dimension_numbers=tuple(layouts.split()),
        **options,
    )
