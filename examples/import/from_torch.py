"""Prints a PyTorch module, traced on one example, as MLIR. Needs torch and torch-mlir."""

import torch
from torch_mlir import fx


class Layer(torch.nn.Module):  # type: ignore[misc, unused-ignore]
    def forward(self, x: torch.Tensor, w: torch.Tensor) -> torch.Tensor:
        return torch.softmax(torch.tanh(x @ w), dim=0)


example = torch.zeros(3), torch.zeros(3, 2)
print(fx.export_and_import(Layer(), *example, output_type="linalg-on-tensors"))
