"""Turns the weights that a jitted function has closed over into arguments.

Tracing makes an operand of any other. These stay in the jaxpr of their function, at any depth of
loops and calls, and JAX would print them.
"""

from dataclasses import replace
from typing import Any

import jax
from jax.extend import core
from jax.extend.mlir import ir
from jax.interpreters import mlir

from ._ir import create, find_ops, rebuild
from ._map import Map, is_weight

_MARKER = "vmap.weight"

weight_p = core.Primitive("mlir_vmap_weight")
weight_p.def_abstract_eval(lambda *, index, aval: aval)


def _lower_weight(ctx: mlir.LoweringRuleContext, *, index: int, aval: Any) -> Any:
    type = mlir.lower_fun(lambda: [jax.numpy.zeros(aval.shape, aval.dtype)])(ctx)[0].type
    return create(_MARKER, [type], attributes={"index": mlir.i64_attr(index)}).results


mlir.register_lowering(weight_p, _lower_weight)


class Weights:
    def __init__(self) -> None:
        self.arrays: list[Any] = []
        self._marked: dict[int, Any] = {}

    def mark(self, value: Any) -> Any:
        """Returns a jaxpr, or a parameter of an equation, with weight_p in place of its weights."""
        if isinstance(value, tuple):
            marked = tuple(self.mark(each) for each in value)
            return value if all(a is b for a, b in zip(marked, value, strict=True)) else marked
        if isinstance(value, Map):
            jaxpr = self.mark(value.jaxpr)
            return value if jaxpr is value.jaxpr else replace(value, jaxpr=jaxpr)
        if not isinstance(value, core.Jaxpr | core.ClosedJaxpr):
            return value
        if id(value) not in self._marked:
            self._marked[id(value)] = self._mark_jaxpr(value)
        return self._marked[id(value)]

    def _mark_jaxpr(self, closed: Any) -> Any:
        jaxpr, constants = getattr(closed, "jaxpr", closed), getattr(closed, "consts", ())
        count = len(self.arrays)
        kept, eqns = {}, []
        for var, constant in zip(jaxpr.constvars, constants, strict=True):
            if is_weight(constant):
                params = {"index": len(self.arrays), "aval": var.aval}
                eqns.append(core.new_jaxpr_eqn([], [var], weight_p, params, core.no_effects))
                self.arrays.append(constant)
            else:
                kept[var] = constant
        is_changed = len(self.arrays) > count
        for eqn in jaxpr.eqns:
            params = {name: self.mark(value) for name, value in eqn.params.items()}
            is_changed |= any(params[name] is not value for name, value in eqn.params.items())
            eqns.append(eqn.replace(params=params))
        if not is_changed:
            return closed
        marked = core.Jaxpr(
            list(kept), jaxpr.invars, jaxpr.outvars, eqns, jaxpr.effects, jaxpr.debug_info
        )
        is_closed = isinstance(closed, core.ClosedJaxpr)
        return core.ClosedJaxpr(marked, list(kept.values())) if is_closed else marked


def pass_weights(module: ir.Module) -> list[int]:
    """Adds an argument to every function for each weight in use, and returns their indices."""
    types = {op.attributes["index"].value: op.result.type for op in find_ops(module, _MARKER)}
    for function in find_ops(module, "func.func"):
        entry = function.regions[0].blocks[0]
        added = {
            index: entry.add_argument(type, function.location) for index, type in types.items()
        }
        results = function.attributes["function_type"].value.results
        signature = ir.FunctionType.get(entry.arguments.types, results)
        function.attributes["function_type"] = ir.TypeAttr.get(signature)
        if "arg_attrs" in function.attributes:
            del function.attributes["arg_attrs"]
        for call in find_ops(function, "func.call"):
            rebuild(call, [*call.operands, *added.values()])
        for marker in find_ops(function, _MARKER):
            marker.result.replace_all_uses_with(added[marker.attributes["index"].value])
            marker.erase()
    return list(types)
