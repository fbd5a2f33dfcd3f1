"""Trees of arguments and results. PyTorch's own functions take longer than a small kernel."""

from collections.abc import Callable, Hashable, Iterator
from itertools import repeat
from typing import Any

import torch
from torch.utils import _pytree as pytree

from ._captures import describe


def flatten(tree: Any, leaves: list[Any]) -> Hashable:
    """Adds the leaves of `tree` in PyTorch's order, and returns its structure and their types."""
    kind = type(tree)
    if kind is tuple or kind is list:
        return kind, *map(flatten, tree, repeat(leaves))
    if isinstance(tree, torch.Tensor):
        leaves.append(tree)
        return describe(tree)
    if kind is dict:
        return kind, *tree, *[flatten(part, leaves) for part in tree.values()]
    found, structure = pytree.tree_flatten(tree)
    leaves += found
    return structure, *[isinstance(leaf, torch.Tensor) and describe(leaf) for leaf in found]


def prepare_copy(tree: Any) -> Callable[[Iterator[torch.Tensor]], Any]:
    """Returns what builds `tree` again from other tensors. It keeps none of these."""
    if isinstance(tree, torch.Tensor):
        return next
    kind = type(tree)
    if kind is tuple or kind is list:
        parts = [prepare_copy(part) for part in tree]
        return lambda tensors: kind([copy(tensors) for copy in parts])
    if kind is dict:
        entries = [(key, prepare_copy(part)) for key, part in tree.items()]
        return lambda tensors: {key: copy(tensors) for key, copy in entries}
    found, structure = pytree.tree_flatten(tree)
    leaves = [... if isinstance(leaf, torch.Tensor) else leaf for leaf in found]
    return lambda tensors: pytree.tree_unflatten(
        [next(tensors) if leaf is ... else leaf for leaf in leaves], structure
    )


def spread(dims: Any, structure: pytree.TreeSpec, what: str) -> list[Any]:
    """Returns an entry for each leaf of `structure`, of which `dims` is a prefix."""
    if structure.is_leaf() and isinstance(dims, tuple) and len(dims) == 1:
        return list(dims)
    entries = pytree._broadcast_to_and_flatten(dims, structure)
    if entries is None:
        raise ValueError(
            f"vmap: {what}={dims} is not compatible with the structure "
            f"{pytree.treespec_pprint(structure)}"
        )
    return list(entries)
