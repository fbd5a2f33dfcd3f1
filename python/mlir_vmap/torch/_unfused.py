"""Functions that PyTorch would trace to ops that we cannot take, as plainer ops.

On a GPU it picks fused kernels for recurrent cells and for the RMS norm.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch._decomp import decomposition_table, get_decompositions
from torch.nn.functional import linear, one_hot

aten = torch.ops.aten


def _one_hot(tensor: Tensor, num_classes: int = -1) -> Tensor:
    """Under torch.func.grad, PyTorch's own would read the labels to check them."""
    if num_classes < 0:
        return one_hot(tensor)
    return (tensor[..., None] == torch.arange(num_classes, device=tensor.device)).long()


def _lstm_cell(
    input: Tensor,
    hx: Sequence[Tensor],
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> tuple[Tensor, Tensor]:
    gates = linear(input, w_ih, b_ih) + linear(hx[0], w_hh, b_hh)
    admits, keeps, new, shows = gates.chunk(4, -1)
    cell = keeps.sigmoid() * hx[1] + admits.sigmoid() * new.tanh()
    return shows.sigmoid() * cell.tanh(), cell


def _gru_cell(
    input: Tensor,
    hx: Tensor,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> Tensor:
    of_input, of_state = linear(input, w_ih, b_ih).chunk(3, -1), linear(hx, w_hh, b_hh).chunk(3, -1)
    resets, keeps = ((of_input[at] + of_state[at]).sigmoid() for at in (0, 1))
    new = (of_input[2] + resets * of_state[2]).tanh()
    return new + keeps * (hx - new)


def _recur(op: Any, *arguments: Any) -> Any:
    """A packed sequence has the sizes of its batches where any other has its state."""
    is_packed = isinstance(arguments[1], Tensor) and not arguments[1].is_floating_point()
    return decomposition_table[op.data if is_packed else op.input](*arguments)


# These take the place of a function before autograd sees it.
FUNCTIONS: dict[Any, Callable[..., Any]] = {
    one_hot: _one_hot,
    torch.gru: partial(_recur, aten.gru),
    torch.gru_cell: _gru_cell,
    torch.lstm: partial(_recur, aten.lstm),
    torch.lstm_cell: _lstm_cell,
}
DECOMPOSITIONS = get_decompositions([aten._fused_rms_norm, aten._fused_rms_norm_backward])
