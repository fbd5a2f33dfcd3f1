"""From a map to MLIR: StableHLO, with our own ops for collectives and for the maps inside."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
from jax.extend import core, source_info_util
from jax.extend.mlir import ir
from jax.interpreters import mlir

from .._source import Source, format_axes
from ._collectives import RULES, name_level
from ._ir import create, find_ops, parse_attribute, rebuild
from ._map import UNNAMED, Map
from ._weights import Weights, pass_weights

# JAX puts only a few frames in a location, and they should be the user's.
source_info_util.register_exclusion(f"{Path(__file__).parents[1]}/")

map_p = core.Primitive("mlir_vmap")
map_p.multiple_results = True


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
        **name_level(map.level.name),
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


_PARAMETERS = mlir.LoweringParameters(
    override_lowering_rules=((map_p, _lower_inner_map), *RULES),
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
