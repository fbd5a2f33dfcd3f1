"""Prints the gradient of one example's loss as MLIR. Needs torch and torch-mlir."""

import torch
from torch.fx.experimental.proxy_tensor import make_fx
from torch_mlir import fx


def loss(w: torch.Tensor, x: torch.Tensor, label: torch.Tensor) -> torch.Tensor:
    return torch.nn.functional.cross_entropy(x @ w, label)


example = torch.zeros(3, 4), torch.zeros(1, 3), torch.zeros(1, dtype=torch.int64)
gradient = make_fx(torch.func.grad(loss))(*example)
print(fx.export_and_import(gradient, *example, output_type="linalg-on-tensors"))
