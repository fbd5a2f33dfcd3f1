"""A function for one example with its axes, which is the parameter of our primitive."""

import weakref
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import jax
import numpy as np
from jax._src.core import extend_axis_env_nd
from jax._src.interpreters.partial_eval import convert_constvars_jaxpr
from jax.extend import core
from jax.interpreters import partial_eval

from .._cache import Cache, Same
from .._diagnostics import Place

Axes = tuple[int | None, ...]

# The name of a batch that the user has not named.
UNNAMED = "<batch>"

# A larger constant is a weight, and is passed as an argument. A smaller one is mostly a literal of
# the function's own, such as a table of coefficients, which the compiler can fold.
_MAX_LITERAL_SIZE = 64


def is_weight(constant: Any) -> bool:
    return isinstance(constant, jax.Array) or np.size(constant) > _MAX_LITERAL_SIZE


@dataclass(frozen=True, eq=False)
class Level:
    """What a map has in common with its derivatives."""

    name: Hashable
    options: tuple[tuple[str, Any], ...]
    # Where the user called vmap, if that is known.
    place: list[Place]
    # Weak, since JAX's own caches keep an equation's parameters.
    cache: weakref.ref[Cache]

    def scope(self, size: int) -> Any:
        """Returns the context in which collectives can name this batch."""
        return extend_axis_env_nd([(self.name, size)])


@dataclass(frozen=True, eq=False, repr=False)
class Map:
    level: Level
    jaxpr: core.Jaxpr
    # The values of the jaxpr's first inputs, with None for each weight.
    literals: tuple[Any, ...]
    in_axes: Axes
    out_axes: Axes
    # That of the call which was traced. The code takes any, if some operand is mapped.
    size: int

    def __repr__(self) -> str:
        return f"Map(in_axes={self.in_axes}, out_axes={self.out_axes})"

    @property
    def is_sized(self) -> bool:
        return all(axis is None for axis in self.in_axes)

    def evaluate(self, *example: Any) -> list[Any]:
        """Applies it to one example of each operand: the arguments, and then the weights."""
        count = len(self.jaxpr.invars) - len(self.literals)
        weights = iter(example[count:])
        constants = [next(weights) if each is None else each for each in self.literals]
        return list(jax.core.eval_jaxpr(self.jaxpr, (), *constants, *example[:count]))

    def get_example_types(self) -> list[Any]:
        """Returns what `evaluate` takes."""
        avals = [var.aval for var in self.jaxpr.invars]
        weights = [aval for aval, each in zip(avals, self.literals, strict=False) if each is None]
        return [_describe(aval, None) for aval in avals[len(self.literals) :] + weights]

    def get_result_avals(self) -> list[Any]:
        avals = []
        for var, axis in zip(self.jaxpr.outvars, self.out_axes, strict=True):
            shape = var.aval.shape
            if axis is not None:
                shape = (*shape[:axis], self.size, *shape[axis:])
            avals.append(jax.core.ShapedArray(shape, var.aval.dtype, var.aval.weak_type))
        return avals

    def keep_results(self, kept: Sequence[bool]) -> "Map":
        jaxpr, _ = partial_eval.dce_jaxpr(self.jaxpr, kept, instantiate=True)
        out_axes = tuple(axis for axis, keep in zip(self.out_axes, kept, strict=True) if keep)
        return replace(self, jaxpr=jaxpr, out_axes=out_axes)

    @cached_property
    def key(self) -> Hashable:
        """Is equal for two maps only if they compile to the same code."""
        return (
            self.level.name,
            self.level.options,
            _summarize(self.jaxpr),
            _summarize(self.literals),
            self.in_axes,
            self.out_axes,
            # The lowering of a collective may use the size.
            self.size if self.is_sized or self.level.name != UNNAMED else None,
            jax.config.jax_threefry_partitionable,
        )


def _describe(aval: Any, axis: int | None) -> Any:
    shape = tuple(extent for i, extent in enumerate(aval.shape) if i != axis)
    return jax.ShapeDtypeStruct(shape, aval.dtype, weak_type=aval.weak_type)


def trace(
    function: Callable[..., Sequence[Any]],
    operands: Sequence[Any],
    in_axes: Sequence[int | None],
    get_out_axes: Callable[[], Sequence[int | None]],
    level: Level,
    size: int,
) -> tuple[Map, list[Any]]:
    """Returns the map of a function on flat lists, and its operands, which end in its weights."""
    example = [_describe(jax.typeof(x), axis) for x, axis in zip(operands, in_axes, strict=True)]
    with level.scope(size):
        closed = jax.make_jaxpr(function)(*example)
    weights = [constant for constant in closed.consts if is_weight(constant)]
    map = Map(
        level,
        convert_constvars_jaxpr(closed.jaxpr),
        tuple(None if is_weight(each) else np.array(each) for each in closed.consts),
        (*in_axes, *[None] * len(weights)),
        tuple(get_out_axes()),
        size,
    )
    return map, [*operands, *weights]


def _summarize(value: Any) -> Hashable:
    """Returns all of a jaxpr, or of a parameter in one, that its code depends on."""
    if isinstance(value, Map):
        return value.key, value.size
    if isinstance(value, core.Jaxpr | core.ClosedJaxpr):
        if (summary := _summaries.get(value)) is None:
            summary = _summaries[value] = _summarize_jaxpr(value)
        return summary
    if isinstance(value, tuple | list):
        return tuple(_summarize(each) for each in value)
    if isinstance(value, jax.Array | np.ndarray) and is_weight(value):
        return Same(value)
    if hasattr(value, "__array__") or isinstance(value, float | complex):
        # By its bits, for the sake of NaN and of -0.0.
        array = np.asarray(value)
        return Same(value) if array.dtype == object else (array.dtype, array.shape, array.tobytes())
    return value  # type: ignore[no-any-return]


# Those of jitted functions recur in every trace.
_summaries: weakref.WeakKeyDictionary[Any, Hashable] = weakref.WeakKeyDictionary()


def _summarize_jaxpr(closed: Any) -> Hashable:
    jaxpr = getattr(closed, "jaxpr", closed)
    numbers: dict[Any, int] = {}

    def number(atoms: Sequence[Any]) -> Hashable:
        return tuple(
            (atom.aval, _summarize(atom.val))
            if isinstance(atom, core.Literal)
            else numbers.setdefault(atom, len(numbers))
            for atom in atoms
        )

    def select(params: Mapping[str, Any]) -> Hashable:
        # The rules of a custom derivative are new in each trace, and are not compiled.
        names = ["call_jaxpr"] if "call_jaxpr" in params else params
        return tuple((name, _summarize(params[name])) for name in names)

    inputs = [*jaxpr.constvars, *jaxpr.invars]
    return (
        _summarize(getattr(closed, "consts", ())),
        tuple(var.aval for var in inputs),
        number(inputs),
        tuple(
            (eqn.primitive, select(eqn.params), number(eqn.invars), number(eqn.outvars))
            for eqn in jaxpr.eqns
        ),
        number(jaxpr.outvars),
    )
