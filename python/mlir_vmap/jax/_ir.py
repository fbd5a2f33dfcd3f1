"""Helpers for jaxlib's MLIR, which does not know our dialect."""

from collections.abc import Sequence
from typing import Any

from jax.extend.mlir import ir


def create(name: str, *args: Any, **kwargs: Any) -> Any:
    ir.Context.current.allow_unregistered_dialects = True
    return ir.Operation.create(name, *args, **kwargs)


def parse_attribute(text: str) -> Any:
    ir.Context.current.allow_unregistered_dialects = True
    return ir.Attribute.parse(text)


def find_ops(root: Any, name: str) -> list[Any]:
    """Returns the ops of this name, inner ones first."""
    found = []

    def visit(op: Any) -> Any:
        if op.name == name:
            found.append(op)
        return ir.WalkResult.ADVANCE

    root.operation.walk(visit)
    return found


def rebuild(op: Any, operands: Sequence[Any]) -> None:
    """Replaces `op` by one with these operands, and without its empty regions."""
    attributes = {name: op.attributes[name] for name in op.attributes}
    blocks = [region.blocks[0] for region in op.regions if len(region.blocks)]
    with op.location, ir.InsertionPoint(op):
        new = create(op.name, op.results.types, operands, attributes, regions=len(blocks))
    for block, region in zip(blocks, new.regions, strict=True):
        block.append_to(region)
    for old, result in zip(op.results, new.results, strict=True):
        old.replace_all_uses_with(result)
    op.erase()
