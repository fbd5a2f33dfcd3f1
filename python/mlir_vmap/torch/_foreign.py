"""Ops of MLIR in a graph of ATen's."""

import json
import struct
from collections.abc import Sequence

import torch

# The shape and the dtype of a tensor.
Type = tuple[Sequence[int], torch.dtype]


@torch.library.custom_op("mlir_vmap::foreign", mutates_args=())
def _foreign(operands: list[torch.Tensor], description: str) -> list[torch.Tensor]:
    raise NotImplementedError("this op is only traced")


@_foreign.register_fake
def _(operands: list[torch.Tensor], description: str) -> list[torch.Tensor]:
    return [
        operands[0].new_empty(shape, dtype=getattr(torch, dtype))
        for shape, dtype in json.loads(description)["results"]
    ]


def _format(attribute: object) -> str:
    if isinstance(attribute, list | tuple):
        return f"array<i64: {', '.join(map(str, attribute))}>"
    if isinstance(attribute, float):
        # Infinity has no other spelling.
        return f"0x{struct.pack('>d', attribute).hex()} : f64"
    return json.dumps(attribute)


def type_of(x: torch.Tensor) -> Type:
    return x.shape, x.dtype


def emit(
    name: str, operands: Sequence[torch.Tensor], *results: Type, **attributes: object
) -> list[torch.Tensor]:
    """Puts the op `name` into the graph that is being traced."""
    description = {
        "name": name,
        "results": [(shape, str(dtype).removeprefix("torch.")) for shape, dtype in results],
        "attributes": {key: _format(value) for key, value in attributes.items()},
    }
    return list(_foreign(list(operands), json.dumps(description)))
