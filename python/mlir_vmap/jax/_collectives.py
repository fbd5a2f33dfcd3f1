"""JAX's collectives, as our ops between examples."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax._src.lax.parallel import reduce_scatter_p
from jax.extend import core
from jax.extend.mlir import ir
from jax.interpreters import mlir

from ._ir import create
from ._map import UNNAMED


def name_level(name: Hashable) -> dict[str, Any]:
    return {} if name == UNNAMED else {"axis_name": ir.StringAttr.get(str(name))}


def _lower_axis_index(ctx: mlir.LoweringRuleContext, *, axis_name: Hashable) -> Any:
    i32 = ir.IntegerType.get_signless(32)
    index = create("vmap.axis_index", [ir.IndexType.get()], attributes=name_level(axis_name))
    narrow = create("arith.index_cast", [i32], index.results)
    return create(
        "tensor.from_elements", [ir.RankedTensorType.get([], i32)], narrow.results
    ).results


batch_reduce_p = core.Primitive("mlir_vmap_batch_reduce")
batch_reduce_p.def_abstract_eval(lambda x, *, kind, name: x)
_KINDS = ("sum", "max", "min")


def _lower_batch_reduce(ctx: mlir.LoweringRuleContext, x: Any, *, kind: str, name: Hashable) -> Any:
    attributes = {"kind": mlir.i32_attr(_KINDS.index(kind)), **name_level(name)}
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


def _refuse_groups(groups: Any) -> None:
    if groups is not None:
        raise NotImplementedError("vmap does not support axis_index_groups")


def _reduce(kind: str, x: Any, *, axes: Sequence[Hashable], axis_index_groups: Any) -> list[Any]:
    _refuse_groups(axis_index_groups)
    for name in axes:
        if not isinstance(name, int):
            x = _reduce_across(kind, name, x)
    within = {"sum": lax.reduce_sum, "max": lax.reduce_max, "min": lax.reduce_min}[kind]
    return [within(x, [axis for axis in axes if isinstance(axis, int)])]


gather_p = core.Primitive("mlir_vmap_all_gather")
gather_p.def_abstract_eval(lambda x, *, name, size: jax.core.ShapedArray((size, *x.shape), x.dtype))


def _lower_gather(ctx: mlir.LoweringRuleContext, x: Any, *, name: Hashable, size: int) -> Any:
    type = ir.RankedTensorType.get([size, *x.type.shape], x.type.element_type)
    return create("vmap.all_gather", [type], [x], name_level(name)).results


mlir.register_lowering(gather_p, _lower_gather)


def _gather(x: Any, names: Any) -> Any:
    """Stacks the values of all examples. Of several batches, the first is the major one."""
    rows = x[None]
    for name in reversed(names if isinstance(names, tuple) else (names,)):
        rows = lax.collapse(gather_p.bind(rows, name=name, size=lax.axis_size(name)), 0, 2)
    return rows


def _take_own_part(x: Any, names: Any, axis: int) -> Any:
    length = x.shape[axis] // lax.axis_size(names)
    return lax.dynamic_slice_in_dim(x, lax.axis_index(names) * length, length, axis)


def _all_gather(x: Any, *, all_gather_dimension: int, tiled: bool, **params: Any) -> list[Any]:
    _refuse_groups(params["axis_index_groups"])
    axis = all_gather_dimension
    stacked = jnp.moveaxis(_gather(x, params["axis_name"]), 0, axis)
    return [lax.collapse(stacked, axis, axis + 2) if tiled else stacked]


def _all_to_all(x: Any, *, split_axis: int, concat_axis: int, **params: Any) -> list[Any]:
    _refuse_groups(params["axis_index_groups"])
    names = params["axis_name"]
    parts = _take_own_part(_gather(x, names), names, split_axis + 1)
    return [lax.collapse(jnp.moveaxis(parts, 0, concat_axis), concat_axis, concat_axis + 2)]


def _reduce_scatter(x: Any, *, scatter_dimension: int, tiled: bool, **params: Any) -> list[Any]:
    _refuse_groups(params["axis_index_groups"])
    names = params["axis_name"]
    part = _take_own_part(lax.psum(x, names), names, scatter_dimension)
    return [part if tiled else part.squeeze(scatter_dimension)]


def _permute(x: Any, *, axis_name: Any, perm: Sequence[tuple[int, int]]) -> list[Any]:
    """An example to which nothing is sent gets zeros."""
    rows = _gather(x, axis_name)
    sources = np.full(len(rows), -1, np.int32)
    for source, target in perm:
        sources[target] = source
    source = jnp.asarray(sources)[lax.axis_index(axis_name)]
    return [lax.select(source >= 0, rows[source], jnp.zeros_like(x))]


RULES = (
    (lax.axis_index_p, _lower_axis_index),
    (lax.psum_p, mlir.lower_fun(partial(_reduce, "sum"))),
    (lax.pmax_p, mlir.lower_fun(partial(_reduce, "max"))),
    (lax.pmin_p, mlir.lower_fun(partial(_reduce, "min"))),
    (lax.all_gather_p, mlir.lower_fun(_all_gather)),
    (lax.all_to_all_p, mlir.lower_fun(_all_to_all)),
    (lax.ppermute_p, mlir.lower_fun(_permute)),
    (reduce_scatter_p, mlir.lower_fun(_reduce_scatter)),
)
