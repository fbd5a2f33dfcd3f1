"""Ops on one example, which PyTorch lets do without an axis that torch-mlir needs."""

from typing import Any

from torch import Tensor, fx, ops
from torch._ops import OpOverload
from torch.utils import _pytree as pytree

aten = ops.aten

# The rank of an operand that has no batch axis, and its position.
_UNBATCHED = {
    aten._adaptive_avg_pool2d.default: (3, 0),
    aten._adaptive_avg_pool3d.default: (4, 0),
    aten.avg_pool2d.default: (3, 0),
    aten.avg_pool3d.default: (4, 0),
    aten.max_pool2d_with_indices.default: (3, 0),
    aten.max_pool2d_with_indices_backward.default: (3, 0),
    aten.max_pool3d_with_indices.default: (4, 0),
    aten.embedding_dense_backward.default: (0, 1),
}


def lacks_axis(node: fx.Node) -> bool:
    if node.target in _UNBATCHED:
        rank, position = _UNBATCHED[node.target]
        return bool(node.args[position].meta["val"].dim() == rank)
    # A scalar has no axis, but may be reduced or scanned along axis 0.
    if not isinstance(node.target, OpOverload) or node.target.is_view:
        return False
    values = pytree.tree_leaves([each.meta.get("val") for each in (node, *node.all_input_nodes)])
    return any(each.name in ("dim", "dims") for each in node.target._schema.arguments) and all(
        isinstance(each, Tensor) and each.dim() == 0 for each in values
    )


def call_with_axis(node: fx.Node, args: Any, kwargs: Any) -> Any:
    results = node.target(*pytree.tree_map_only(Tensor, lambda x: x[None], args), **kwargs)
    if isinstance(results, Tensor):
        return results.reshape(node.meta["val"].shape)
    return [x.reshape(like.shape) for x, like in zip(results, node.meta["val"], strict=True)]
