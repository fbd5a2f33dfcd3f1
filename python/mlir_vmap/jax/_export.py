"""From a map to MLIR: StableHLO, with our own ops for collectives and for the maps inside."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
from jax import lax
from jax.extend import core, source_info_util
from jax.extend.mlir import ir
from jax.interpreters import mlir

from .._source import Source, format_axes
from ._ir import create, find_ops, parse_attribute, rebuild
from ._map import UNNAMED, Map
from ._weights import Weights, pass_weights

# JAX puts only a few frames in a location, and they should be the user's.
source_info_util.register_exclusion(f"{Path(__file__).parents[1]}/")

map_p = core.Primitive("mlir_vmap")
map_p.multiple_results = True


def _name_level(name: Hashable) -> dict[str, Any]:
    return {} if name == UNNAMED else {"axis_name": ir.StringAttr.get(str(name))}


def _lower_inner_map(ctx: mlir.LoweringRuleContext, *operands: Any, map: Map) -> Any:
    def resize(value: Any, axis: int | None, extents: list[int]) -> Any:
        """Adds the batch axis to the type of `value`, or with no `extents` takes it out."""
        shape = value.type.shape
        if axis is not None:
            shape[axis : axis + 1 - len(extents)] = extents
        return ir.RankedTensorType.get(shape, value.type.element_type)

    # The types of the results are known only once the body is built.
    scratch = create("vmap.map", regions=1)
    types = [resize(value, axis, []) for value, axis in zip(operands, map.in_axes, strict=True)]
    body = scratch.regions[0].blocks.append(*types, arg_locs=[ir.Location.current] * len(types))
    avals = [jax.typeof(each) for each in map.get_example_types()]
    with ir.InsertionPoint(body), map.level.scope(map.size):
        results = mlir.lower_fun(map.evaluate)(ctx.replace(avals_in=avals), *body.arguments)
        create("vmap.yield", operands=results)

    attributes = {
        "in_axes": parse_attribute(f"#vmap.axes<{format_axes(map.in_axes)}>"),
        "out_axes": parse_attribute(f"#vmap.axes<{format_axes(map.out_axes)}>"),
        "axis_size": mlir.i64_attr(map.size),
        **_name_level(map.level.name),
    }
    for name, value in map.level.options:
        if name in ("chunk_size", "memory_limit"):
            attributes[name] = mlir.i64_attr(value)
    types = [resize(x, axis, [map.size]) for x, axis in zip(results, map.out_axes, strict=True)]
    # JAX verifies its module, and MLIR resolves no call inside an unknown op with just one region.
    # `export` takes the second away.
    op = create("vmap.map", types, operands, attributes, regions=2)
    body.append_to(op.regions[0])
    scratch.erase()
    return op.results


def _lower_axis_index(ctx: mlir.LoweringRuleContext, *, axis_name: Hashable) -> Any:
    i32 = ir.IntegerType.get_signless(32)
    index = create("vmap.axis_index", [ir.IndexType.get()], attributes=_name_level(axis_name))
    narrow = create("arith.index_cast", [i32], index.results)
    return create(
        "tensor.from_elements", [ir.RankedTensorType.get([], i32)], narrow.results
    ).results


batch_reduce_p = core.Primitive("mlir_vmap_batch_reduce")
batch_reduce_p.def_abstract_eval(lambda x, *, kind, name: x)
_KINDS = ("sum", "max", "min")


def _lower_batch_reduce(ctx: mlir.LoweringRuleContext, x: Any, *, kind: str, name: Hashable) -> Any:
    attributes = {"kind": mlir.i32_attr(_KINDS.index(kind)), **_name_level(name)}
    return create("vmap.batch_reduce", [x.type], [x], attributes).results


mlir.register_lowering(batch_reduce_p, _lower_batch_reduce)


def _reduce_across(kind: str, name: Hashable, x: Any) -> Any:
    """The op takes neither complex nor unsigned numbers."""
    reduce = partial(batch_reduce_p.bind, kind=kind, name=name)
    if jnp.issubdtype(x.dtype, jnp.complexfloating) and kind == "sum":
        return lax.complex(reduce(x.real), reduce(x.imag))
    if jnp.issubdtype(x.dtype, jnp.unsignedinteger):
        bits = 8 * x.dtype.itemsize
        # With the highest bit flipped, signed order is the unsigned one.
        flip = x.dtype.type(0 if kind == "sum" else 1 << (bits - 1))
        return reduce((x ^ flip).view(f"int{bits}")).view(x.dtype) ^ flip
    return reduce(x)


def _reduce(kind: str, x: Any, *, axes: Sequence[Hashable], axis_index_groups: Any) -> list[Any]:
    if axis_index_groups is not None:
        raise NotImplementedError("vmap does not support axis_index_groups")
    for name in axes:
        if not isinstance(name, int):
            x = _reduce_across(kind, name, x)
    within = {"sum": lax.reduce_sum, "max": lax.reduce_max, "min": lax.reduce_min}[kind]
    return [within(x, [axis for axis in axes if isinstance(axis, int)])]


_PARAMETERS = mlir.LoweringParameters(
    override_lowering_rules=(
        (map_p, _lower_inner_map),
        (lax.axis_index_p, _lower_axis_index),
        (lax.psum_p, mlir.lower_fun(partial(_reduce, "sum"))),
        (lax.pmax_p, mlir.lower_fun(partial(_reduce, "max"))),
        (lax.pmin_p, mlir.lower_fun(partial(_reduce, "min"))),
    ),
    hoist_constants_as_args=False,
)


@dataclass(frozen=True)
class Exported:
    source: Source
    # The arguments that follow the map's operands.
    weights: list[Any]


def export(map: Map) -> Exported:
    weights = Weights()
    with map.level.scope(map.size), jax.disable_jit(False):
        traced = jax.jit(weights.mark(map).evaluate, keep_unused=True).trace(
            *map.get_example_types()
        )
        # Either of our targets takes what is lowered for the CPU.
        lowered = traced.lower(lowering_platforms=("cpu",), _private_parameters=_PARAMETERS)
    module = lowered.compiler_ir()
    with module.context:
        used = [weights.arrays[index] for index in pass_weights(module)] if weights.arrays else []
        # What the compiler says of the whole function needs a line too.
        main = ir.SymbolTable(module.operation)["main"]
        for file, line in map.level.place:
            for op in main, *find_ops(main, "func.return"):
                op.location = ir.Location.file(file, line, 0)
        for op in find_ops(module, "vmap.map"):
            rebuild(op, list(op.operands))
    text = module.operation.get_asm(enable_debug_info=True, assume_verified=True)

    options = {
        **dict(map.level.options),
        "func": "main",
        "in_axes": format_axes([*map.in_axes, *[None] * len(used)]),
        "out_axes": format_axes(map.out_axes),
    }
    if map.level.name != UNNAMED:
        options["axis_name"] = str(map.level.name)
    if map.is_sized:
        options["axis_size"] = map.size
    return Exported(Source(text.encode(), options), used)
