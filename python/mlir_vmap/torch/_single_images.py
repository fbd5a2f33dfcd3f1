"""Pooling of one image. PyTorch lets it do without a batch axis, but torch-mlir does not."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.utils._pytree import tree_map_only

aten = torch.ops.aten

Table = dict[Any, Callable[..., Any]]

# Each with the axes of its windows.
_POOLS = {
    aten._adaptive_avg_pool2d.default: 2,
    aten._adaptive_avg_pool3d.default: 3,
    aten.avg_pool2d.default: 2,
    aten.avg_pool3d.default: 3,
    aten.max_pool2d_with_indices.default: 2,
    aten.max_pool2d_with_indices_backward.default: 2,
    aten.max_pool3d_with_indices.default: 3,
}


def _pool(op: Any, otherwise: Callable[..., Any] | None, *arguments: Any) -> Any:
    if arguments[0].dim() > _POOLS[op] + 1:
        return otherwise(*arguments) if otherwise else NotImplemented
    results = op(*tree_map_only(Tensor, lambda x: x.unsqueeze(0), arguments))
    return tree_map_only(Tensor, lambda x: x.squeeze(0), results)


def extend(table: Table) -> Table:
    return table | {op: partial(_pool, op, table.get(op)) for op in _POOLS}
