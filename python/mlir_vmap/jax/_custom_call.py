"""Compiled functions as custom calls of XLA."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import jax
from jax.extend.core import Primitive
from jax.interpreters import mlir

from .. import _native
from .._arrays import make_dtype
from .._compiled import Compiled

_TARGET = "mlir_vmap"
PLATFORMS = {"cpu": False, "cuda": True}


@cache
def _register(cuda: bool) -> None:
    # Until the back ends start, JAX queues these two, and then takes them in the wrong order.
    jax.devices()
    platform = "CUDA" if cuda else "cpu"
    state, handlers = _native.get_xla_target(cuda)
    jax.ffi.register_ffi_type(_TARGET, state, platform)
    jax.ffi.register_ffi_target(_TARGET, handlers, platform)


def emit_call(
    ctx: mlir.LoweringRuleContext,
    cuda: bool,
    compiled: Compiled,
    operands: Sequence[Any],
    constants: Sequence[Any] = (),
) -> Any:
    """Lowers an equation to a call of `compiled`, whose last arguments are `constants`."""
    _register(cuda)
    compiled.function.publish(compiled.key)
    ctx.module_context.add_keepalive(compiled)
    types = [jax.ShapeDtypeStruct(aval.shape, aval.dtype) for aval in ctx.avals_out]
    custom_call = partial(jax.ffi.ffi_call(_TARGET, types), key=compiled.key)
    return mlir.lower_fun(lambda *arrays: custom_call(*arrays, *constants))(ctx, *operands)


def _lower(cuda: bool, ctx: mlir.LoweringRuleContext, *operands: Any, **params: Any) -> Any:
    compiled = params["get_on_cuda"]() if cuda else params["on_cpu"]
    if cuda and any(type.is_scalar for type in compiled.arguments):
        raise TypeError("on a GPU, JAX cannot pass a shared scalar; make it a tensor of rank 0")
    return emit_call(ctx, cuda, compiled, operands)


def _infer_types(*avals: Any, on_cpu: Compiled, get_on_cuda: object) -> list[Any]:
    return [
        jax.core.ShapedArray(tuple(shape), make_dtype(type.dtypes[0]))
        for shape, type in zip(on_cpu.infer_shapes(avals), on_cpu.results, strict=True)
    ]


call_p = Primitive("mlir_vmap_call")
call_p.multiple_results = True
call_p.def_abstract_eval(_infer_types)
call_p.def_impl(lambda *arrays, **params: jax.jit(partial(call_p.bind, **params))(*arrays))
for platform, cuda in PLATFORMS.items():
    mlir.register_lowering(call_p, partial(_lower, cuda), platform)


def call(on_cpu: Compiled, get_on_cuda: Callable[[], Compiled], values: Sequence[Any]) -> list[Any]:
    """Calls a function that is written in MLIR, for whichever platform XLA compiles."""
    return list(call_p.bind(*on_cpu.check(values), on_cpu=on_cpu, get_on_cuda=get_on_cuda))
