"""How a map runs, and what JAX's transformations make of it. Each of them gives maps again."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import jax
import jax.numpy as jnp
from jax import lax
from jax._src.core import NamedAxisEffect
from jax.extend import core
from jax.interpreters import ad, batching, mlir, partial_eval

from .._compiled import Compiled
from ._custom_call import PLATFORMS, emit_call
from ._export import export, map_p
from ._map import UNNAMED, Level, Map, trace

__all__ = ["map_p"]

T = TypeVar("T")


def _remember(map: Map, key: Hashable, make: Callable[[], T]) -> T:
    cache = map.level.cache()
    return make() if cache is None else cache.get((map.key, key), make)


def _lower(cuda: bool, ctx: mlir.LoweringRuleContext, *operands: Any, map: Map) -> Any:
    def compile() -> tuple[Compiled, list[Any]]:
        exported = export(map)
        return exported.source.on(cuda).compile(), exported.weights

    compiled, weights = _remember(map, ("compiled", cuda), compile)
    return emit_call(ctx, cuda, compiled, operands, weights)


def _run(*operands: Any, map: Map) -> Any:
    def bind(size: int, *operands: Any) -> Any:
        return map_p.bind(*operands, map=replace(map, size=size))

    with jax.disable_jit(False):
        return _remember(map, "jitted", lambda: jax.jit(bind, static_argnums=0))(
            map.size, *operands
        )


def _apply(
    function: Callable[..., Sequence[Any]],
    operands: Sequence[Any],
    in_axes: Sequence[int | None],
    out_axes: Sequence[int | None],
    level: Level,
    size: int,
) -> list[Any]:
    map, operands = trace(function, operands, in_axes, lambda: out_axes, level, size)
    return list(map_p.bind(*operands, map=map.keep_results([True] * len(out_axes))))


def _select(values: Sequence[T], mask: Sequence[bool]) -> list[T]:
    return [value for value, is_chosen in zip(values, mask, strict=True) if is_chosen]


def _merge(mask: Sequence[bool], chosen: Sequence[Any], others: Sequence[Any]) -> list[Any]:
    """Undoes the selection of `chosen` by the mask, and of `others` by its inverse."""
    sources = iter(others), iter(chosen)
    return [next(sources[is_chosen]) for is_chosen in mask]


def _invert(mask: Sequence[bool]) -> list[bool]:
    return [not each for each in mask]


def _is_differentiable(aval: Any) -> bool:
    return bool(jnp.issubdtype(aval.dtype, jnp.inexact))


def _jvp(primals: Sequence[Any], tangents: Sequence[Any], *, map: Map) -> tuple[Any, Any]:
    """The tangents have a map of their own, which repeats the primal work and so stores none."""
    moved = [
        not isinstance(tangent, ad.Zero) and _is_differentiable(jax.typeof(primal))
        for primal, tangent in zip(primals, tangents, strict=True)
    ]
    avals = map.get_result_avals()
    moving = [any(moved) and _is_differentiable(aval) for aval in avals]

    def push_forward(*example: Any) -> Any:
        points, directions = example[: len(moved)], example[len(moved) :]

        def vary(*varied: Any) -> list[Any]:
            fixed = _select(points, _invert(moved))
            return _select(map.evaluate(*_merge(moved, varied, fixed)), moving)

        return jax.jvp(vary, _select(points, moved), list(directions))[1]

    pushed = []
    if any(moving):
        operands = [*primals, *_select(tangents, moved)]
        in_axes = [*map.in_axes, *_select(map.in_axes, moved)]
        out_axes = _select(map.out_axes, moving)
        pushed = _apply(push_forward, operands, in_axes, out_axes, map.level, map.size)
    zeros = [ad.Zero(aval.to_tangent_aval()) for aval in _select(avals, _invert(moving))]
    return map_p.bind(*primals, map=map), _merge(moving, pushed, zeros)


def _transpose(cotangents: Sequence[Any], *operands: Any, map: Map) -> list[Any]:
    """The map of one example's transpose, with a sum over the batch for each shared operand."""
    linear = [ad.is_undefined_primal(operand) for operand in operands]
    given = [not isinstance(cotangent, ad.Zero) for cotangent in cotangents]
    if not any(given):
        return [None] * len(operands)
    known = _select(operands, _invert(linear))
    given_axes, out_axes = _select(map.out_axes, given), _select(map.in_axes, linear)
    name = map.level.name

    def pull_back(*example: Any) -> list[Any]:
        def apply(*varied: Any) -> list[Any]:
            return _select(map.evaluate(*_merge(linear, varied, example[: len(known)])), given)

        # A shared result exists once, so only one example takes its cotangent.
        seeds = [
            seed if axis is not None else jnp.where(lax.axis_index(name) == 0, seed, 0)
            for seed, axis in zip(example[len(known) :], given_axes, strict=True)
        ]
        pulled = jax.linear_transpose(apply, *_select(map.get_example_types(), linear))(seeds)
        return [
            lax.psum(each, name) if axis is None else each
            for each, axis in zip(pulled, out_axes, strict=True)
        ]

    in_axes = [*_select(map.in_axes, _invert(linear)), *given_axes]
    inputs = [*known, *_select(cotangents, given)]
    pulled = _apply(pull_back, inputs, in_axes, out_axes, map.level, map.size)
    return _merge(linear, pulled, [None] * len(known))


def _batch(outer: Any, operands: Sequence[Any], axes: Sequence[int | None], *, map: Map) -> Any:
    """jax.vmap around a map is one more map."""
    is_named = outer.name != map.level.name and NamedAxisEffect(outer.name) in map.jaxpr.effects
    if not is_named and all(axis is None for axis in axes):
        return map_p.bind(*operands, map=map), [None] * len(map.out_axes)
    level = replace(map.level, name=outer.name if is_named else UNNAMED)
    out_axes = [0] * len(map.out_axes)
    inner = partial(map_p.bind, map=map)
    return _apply(inner, operands, axes, out_axes, level, outer.size), out_axes


def _prune(used: Sequence[bool], *rest: Any) -> tuple[list[bool], core.JaxprEqn | None]:
    # What comes before the equation depends on JAX's release.
    eqn = rest[-1]
    if not any(used):
        return [False] * len(eqn.invars), None
    params = {"map": eqn.params["map"].keep_results(used)}
    return [True] * len(eqn.invars), eqn.replace(outvars=_select(eqn.outvars, used), params=params)


def _infer_types(*avals: Any, map: Map) -> tuple[list[Any], set[Any]]:
    """A collective over an outer batch is an effect, by which that batch finds it."""
    named = {each for each in map.jaxpr.effects if isinstance(each, NamedAxisEffect)}
    return map.get_result_avals(), named - {NamedAxisEffect(map.level.name)}


map_p.def_impl(_run)
map_p.def_effectful_abstract_eval(_infer_types)
ad.primitive_jvps[map_p] = _jvp
ad.primitive_transposes[map_p] = _transpose
batching.fancy_primitive_batchers[map_p] = _batch
partial_eval.dce_rules[map_p] = _prune
for platform, cuda in PLATFORMS.items():
    mlir.register_lowering(map_p, partial(_lower, cuda), platform)
