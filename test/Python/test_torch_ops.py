"""The ops that torch-mlir lacks, and their gradients, against PyTorch on one example at a time."""

import pytest
import torch
from torch import fft, linalg
from torch.nn import functional
from torch.testing import assert_close

from mlir_vmap import CallError, CompileError
from mlir_vmap.torch import vmap

torch.manual_seed(0)
ROWS = torch.tensor([2, 0, 1, 2])
WEIGHT = torch.randn(4, 2, 3, 3, dtype=torch.float64)
LSTM, GRU, LSTM_CELL, GRU_CELL = (
    kind(4, 3, dtype=torch.float64).requires_grad_(False)
    for kind in (torch.nn.LSTM, torch.nn.GRU, torch.nn.LSTMCell, torch.nn.GRUCell)
)


def convolutions(x):
    weight = WEIGHT * x.mean()
    yield functional.conv2d(x, weight, weight[:, 0, 0, 0], 2, 1, groups=2)
    yield functional.conv2d(x, weight[:, :1], None, 1, (2, 0), (2, 1), groups=4)
    yield functional.conv_transpose2d(x, weight, None, 2, 1, 1)
    yield functional.conv1d(x[:, :2, 0], weight[..., 0], padding=1)


def pools(x):
    yield functional.avg_pool2d(x, 2)
    yield functional.avg_pool2d(x, 3, 2, 1, ceil_mode=True)
    yield functional.avg_pool2d(x, 3, 2, 1, count_include_pad=False)
    yield functional.avg_pool2d(x, (3, 2), 1, (1, 0), divisor_override=5)
    yield functional.avg_pool3d(x[None], 2)
    yield functional.max_pool3d(x[None], 2)
    yield functional.adaptive_avg_pool2d(x, (4, 3))
    yield functional.adaptive_max_pool2d(x, 2)
    yield functional.adaptive_max_pool2d(x, (4, 9))
    yield functional.local_response_norm(x, 3)


def single_images(x):
    image, volume = x[0], x[0, None].repeat(2, 1, 1, 1)
    yield functional.max_pool1d(image[0], 2) + functional.avg_pool1d(image[0], 2)
    yield functional.max_pool2d(image, 3, 2, 1) + functional.avg_pool2d(image, 3, 2, 1)
    yield functional.max_pool3d(volume, 2) + functional.avg_pool3d(volume, 2)
    yield functional.adaptive_max_pool2d(image, 3) + functional.adaptive_avg_pool2d(image, 3)
    yield functional.adaptive_max_pool3d(volume, 2) + functional.adaptive_avg_pool3d(volume, 2)


def resizing(x):
    for mode in "bilinear", "bicubic":
        yield functional.interpolate(x, scale_factor=(1.7, 0.6), mode=mode)
        yield functional.interpolate(x, (9, 7), mode=mode, align_corners=True)
    # Factors that round to the same size or to twice as much, which the modes treat differently.
    for mode in "bilinear", "bicubic", "nearest-exact":
        yield functional.interpolate(x, scale_factor=1.1, mode=mode)
        yield functional.interpolate(x, scale_factor=(1.1, 2.1), mode=mode)
    for factor in 1.1, 2.1:
        yield functional.interpolate(x[0], scale_factor=factor)
    for mode in "nearest", "nearest-exact":
        yield functional.interpolate(x, (11, 5), mode=mode)
    yield functional.interpolate(x[0], 11, mode="linear")
    yield functional.interpolate(x[0], scale_factor=1.5)
    yield functional.interpolate(x[None], scale_factor=2, mode="trilinear")
    for mode in "replicate", "circular":
        yield functional.pad(x, (1, 2, 3, 0), mode)


def sampling(x):
    grid = x[:, :2].permute(0, 2, 3, 1)
    for padding in "zeros", "border", "reflection":
        yield functional.grid_sample(
            x, grid, padding_mode=padding, align_corners=padding == "border"
        )


def solving(a):
    positive = a @ a.T + torch.eye(4)
    yield linalg.solve(a, a[0].exp())
    yield linalg.solve(a, positive[:2], left=False)
    yield linalg.inv(a).T.reshape(-1)
    yield linalg.cholesky(positive, upper=True)
    yield torch.cholesky_solve(a, linalg.cholesky(positive))
    yield linalg.solve_triangular(positive, a, upper=False, left=False)
    yield linalg.det(a) + linalg.det(a.T[1:, :3]) + linalg.det(linalg.inv(a))
    yield linalg.slogdet(a).logabsdet


def factoring(a):
    for matrix in a[:3], a[:, :3]:
        yield linalg.svdvals(matrix)
        u, _, vh = linalg.svd(matrix, full_matrices=False)
        yield u @ vh
        yield linalg.qr(matrix).R.abs()
    values, vectors = linalg.eigh(a + a.T)
    yield vectors * values.exp() @ vectors.T


def transforms(x):
    spectrum = fft.rfft(x, norm="ortho")
    yield spectrum.abs()
    yield spectrum[..., 1:3].angle()
    yield fft.irfft(spectrum * 2 - 1, 7)
    yield fft.ifft(fft.fft(x, dim=1) * fft.fft(x.flip(1)).conj() / (3 + torch.exp(1j * x))).imag
    yield fft.fft2(x, norm="forward").square().real


def scalars(a):
    x, label = a[0, 0], a[1].argmax()
    yield x.softmax(0) + x.cumsum(0) + x.logsumexp(0) + x.flip(0) + x.max(0)[0] + x.prod(0)
    yield x.var(0, correction=0) + torch.distributions.Normal(x, x.exp()).log_prob(a[2, 2])
    yield functional.embedding(label, a)
    yield a[label] + a[None, ..., label - 4][0] + a[label, ROWS] + a[label, -label]
    updated = a.T * 2
    updated[label] = a[0]
    updated[1:, -label] += x
    updated[label, 0] = 7
    updated[label - 1][1] = x
    updated[-label][label].add_(3)
    yield updated


def ordering(a):
    yield a.sort().values
    yield a[0].topk(2).values
    yield a.cummax(0).values + a.cummin(1).indices
    yield a.median(1, keepdim=True).values + a.median()
    yield a[0].quantile(0.3)
    yield a * torch.searchsorted(a[0].detach().sort().values, a.detach(), side="right")
    yield a[0].scatter_add(0, ROWS, a[1])


def others(a):
    yield torch.cdist(a, a.T + 1) + torch.cdist(a, a.T, p=float("inf"))
    yield torch.erfinv(a.tanh() * 0.9) + torch.erfc(a) + torch.lgamma(a * a + 1)
    yield torch.i0(a) + torch.special.i1e(a) + torch.cholesky_inverse(a.tril() + 4 * torch.eye(4))
    yield torch.hypot(a, a.T) + functional.hardshrink(a)
    yield LSTM(a)[0] + GRU(a)[0]
    yield LSTM_CELL(a, LSTM_CELL(a))[0] + GRU_CELL(a, GRU_CELL(a))
    yield torch.copysign(a.fmod(0.3), a[0]) + torch.block_diag(a[:2, :2], a[2:, 2:])
    turned = a.T * 2
    turned[1:3, 0] = a[0, :2]
    yield turned


IMAGES = [convolutions, pools, single_images, resizing, sampling, transforms]


@pytest.mark.parametrize("group", [*IMAGES, solving, factoring, scalars, ordering, others])
def test_values_and_gradients(group):
    shape = (1, 4, 6, 7) if group in IMAGES else (4, 4)
    xs = torch.randn(3, *shape, dtype=torch.float64, requires_grad=True)
    actual = vmap(lambda x: list(group(x)))(xs)
    expected = [torch.stack(each) for each in zip(*map(group, xs), strict=True)]
    assert_close(actual, expected, rtol=1e-5, atol=1e-6)

    seeds = [torch.randn_like(each) for each in expected]
    gradients = (torch.autograd.grad(each, xs, seeds) for each in (actual, expected))
    assert_close(*gradients, rtol=1e-5, atol=1e-5)


def test_one_hot_in_a_gradient():
    gradient = torch.func.grad(lambda x, label: x @ functional.one_hot(label, 3).float())
    assert vmap(gradient)(torch.ones(4, 3), ROWS).equal(torch.eye(3)[ROWS])


def test_a_label_as_a_subscript_in_a_gradient():
    gradient = torch.func.grad(lambda x, label: x[label])
    assert vmap(gradient)(torch.ones(4, 3), ROWS).equal(torch.eye(3)[ROWS])


@pytest.mark.parametrize(
    "read",
    [
        lambda x, i: x[i],
        lambda x, i: x[None][:, i[None]],
        lambda x, i: x.index_select(0, i),
        lambda x, i: x.take(i),
        lambda x, i: x.gather(0, i[None]),
        lambda x, i: functional.embedding(i, x[:, None]),
    ],
)
def test_an_index_out_of_range_fails_the_call(read):
    batched, xs = vmap(read), torch.randn(4, 3)
    assert_close(batched(xs, ROWS), torch.stack(list(map(read, xs, ROWS))))
    for wrong in 3, -4, 1 << 40:
        with pytest.raises(CallError, match=r"test_torch_ops.py:\d+.*index"):
            batched(xs, torch.tensor([0, 1, wrong, 2]))


def test_a_distribution_checks_its_parameters():
    entropy = vmap(lambda scale: torch.distributions.Normal(scale, scale).entropy())
    with pytest.raises(CallError, match="constraint"):
        entropy(torch.tensor([1.0, -1.0]))


def test_a_matrix_that_cannot_be_factored_gives_nan():
    factors = vmap(linalg.cholesky)(torch.stack([torch.eye(2), -torch.eye(2)]))
    assert factors[0].equal(torch.eye(2)) and factors[1].diagonal().isnan().all()


def test_a_missing_op_is_named():
    with pytest.raises(CompileError, match=r"(?s)test_torch_ops.py:\d+.*linalg_matrix_exp"):
        vmap(lambda a: linalg.matrix_exp(a))(torch.eye(2)[None])
    with pytest.raises(CompileError, match=r"(?s)test_torch_ops.py:\d+.*aten.view.dtype"):
        vmap(lambda a: a.view(torch.int32))(torch.eye(2)[None])
