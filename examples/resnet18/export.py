"""Export torchvision's ResNet-18, for one image, to resnet18.mlir.

Needs torch, torchvision and torch-mlir. The weights are arguments, which keeps
the file small: the image comes first, then the tensors of `weight_shapes()`.
"""

import math
from pathlib import Path

import torch
import torchvision

IMAGE_SHAPE = (3, 224, 224)


def network() -> torch.nn.Module:
    model: torch.nn.Module = torchvision.models.resnet18(weights=None)
    return model.eval()


def weight_shapes() -> dict[str, tuple[int, ...]]:
    return {
        name: tuple(tensor.shape)
        for name, tensor in network().state_dict().items()
        if tensor.is_floating_point()
    }


def condition(name: str, weight: torch.Tensor) -> torch.Tensor:
    """Turn numbers drawn from [-1, 1) into a weight of a well-behaved network."""
    if weight.dim() > 1:
        # He's scale keeps the size of the activations from layer to layer.
        return weight * math.sqrt(6 / math.prod(weight.shape[1:]))
    if name.endswith(("running_var", "weight")):
        return 1 + weight * 0.1
    return weight * 0.1


class ResNet18(torch.nn.Module):  # type: ignore[misc, unused-ignore]
    """The class scores of one image, given weights drawn from [-1, 1)."""

    def __init__(self) -> None:
        super().__init__()
        # In a list, so that its own weights are no part of this module.
        self.networks = [network()]
        self.names = list(weight_shapes())

    def forward(self, image: torch.Tensor, *weights: torch.Tensor) -> torch.Tensor:
        state = {
            name: condition(name, weight) for name, weight in zip(self.names, weights, strict=True)
        }
        scores: torch.Tensor = torch.func.functional_call(self.networks[0], state, image[None])
        return scores[0]


def main() -> None:
    from torch_mlir import fx

    shapes = [IMAGE_SHAPE, *weight_shapes().values()]
    module = fx.export_and_import(
        ResNet18(),
        *(torch.zeros(shape) for shape in shapes),
        output_type="linalg-on-tensors",
        func_name="resnet18",
    )
    Path(__file__).with_name("resnet18.mlir").write_text(str(module))


if __name__ == "__main__":
    main()
