"""mlir_vmap.torch.vmap, against torch.vmap."""

import gc
import inspect
import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import torch
import transformers
from torch import nn
from torch.func import functional_call, grad
from torch.testing import assert_close

import mlir_vmap
from mlir_vmap import CompileError, _source
from mlir_vmap.torch import _program, vmap

torch.manual_seed(0)
X, W = torch.randn(5, 6), torch.randn(6, 6)
LABELS = torch.arange(5)


def layer(w, x):
    return torch.tanh(x @ w)


def make_model():
    return nn.Sequential(nn.Linear(6, 8), nn.LayerNorm(8), nn.ReLU(inplace=True), nn.Linear(8, 5))


def check(program):
    assert_close(program(vmap), program(torch.vmap))


@pytest.fixture
def traces(monkeypatch):
    calls, trace = [], _program.trace
    monkeypatch.setattr(_program, "trace", lambda *args: calls.append(None) or trace(*args))
    return calls


def test_trees_and_keywords():
    def f(params, x, count, *, scale):
        y = layer(params["w"], x)[:count] * scale + params["b"][0] + torch.tensor([1.0, 2.0])
        return {"y": y, "rest": (x > 0, params["w"] * 2, count, x.abs().to(torch.uint8))}

    dims = ({"w": None, "b": 0}, -1, None), {"y": 1, "rest": (0, None, None, 0)}
    check(lambda vmap: vmap(f, *dims)({"w": W, "b": X}, X.T, 2, scale=torch.tensor(2.0)))


@pytest.mark.parametrize("dtype", [torch.float64, torch.bfloat16, torch.int32])
def test_dtypes(dtype):
    check(lambda vmap: vmap(lambda x: x * x)((4 * X).to(dtype)))


def test_views_of_any_kind():
    z = torch.randn(4, 6, dtype=torch.complex64)
    for x in z.conj(), z.conj().imag, z.real.T, z.real[:, :1].expand(4, 3), z.real[:0]:
        torch.testing.assert_close(vmap(lambda row: row + row)(x), x + x)


def test_a_misaligned_tensor_is_refused():
    x = torch.frombuffer(bytearray(25), dtype=torch.float32, offset=1)
    with pytest.raises(ValueError, match="argument 0 is not aligned"):
        vmap(lambda each: each + 1)(x)


def test_nesting():
    check(lambda vmap: vmap(vmap(torch.dot, (None, 0)), (0, None))(X, W))


def test_per_example_gradients_are_traced_once(traces):
    model = make_model()

    def loss(params, x, label):
        return nn.functional.cross_entropy(functional_call(model, params, x), label)

    for size in 5, 2, 1:
        params = {name: torch.randn_like(value) for name, value in model.named_parameters()}
        args = params, X[:size], LABELS[:size]
        check(lambda vmap, args=args: vmap(grad(loss), (None, 0, 0))(*args))
    assert len(traces) == 1
    each = torch.vmap(grad(loss), (None, 0, 0))(params, X, LABELS)
    total = vmap(grad(loss), (None, 0, 0), "sum")(params, X, LABELS)
    assert_close(total, {name: value.sum(0) for name, value in each.items()})


def test_jacobians():
    check(lambda vmap: vmap(torch.func.jacrev(layer, 1), (None, 0))(W, X))
    check(lambda vmap: vmap(lambda x: torch.diagonal_scatter(W[:4] * x, x[:3], -1))(X))


def test_gradients_through_batch_norm():
    model = nn.Sequential(nn.Conv2d(1, 3, 2), nn.BatchNorm2d(3), nn.MaxPool2d((1, 2))).eval()
    params = {name: value.detach() for name, value in model.named_parameters()}
    gradient = grad(
        lambda params, x: functional_call(model, params, x.view(1, 1, 2, 3)).sin().sum()
    )
    check(lambda vmap: vmap(gradient, (None, 0))(params, X))


def test_training_a_module():
    def train(vmap):
        torch.manual_seed(1)
        model = make_model()
        optimizer, batched = torch.optim.SGD(model.parameters(), 0.1), vmap(model)
        for _ in range(3):
            optimizer.zero_grad()
            nn.functional.cross_entropy(batched(X), LABELS).backward()
            optimizer.step()
        return model.state_dict()

    check(train)


def test_gradients_of_arguments_and_closures():
    class Reverse(torch.autograd.Function):
        generate_vmap_rule = True
        forward = staticmethod(lambda x: x.clone())
        setup_context = staticmethod(lambda ctx, inputs, output: None)
        backward = staticmethod(lambda ctx, gradient: -gradient)

    def program(vmap):
        w, x, bias = (each.clone().requires_grad_() for each in (W, X.T, X[0]))
        doubled = 2 * bias

        def f(w, x):
            with torch.no_grad():
                scale = x.abs().sum()
            return Reverse.apply(layer(w, x)) * scale + doubled, (w**2).sum(), x.argmax()

        y, shared, index = vmap(f, (None, 1), (1, None, 0))(w, x)
        (y.square().sum() + shared).backward()
        return w.grad, x.grad, bias.grad, index.requires_grad

    assert_close(program(vmap), program(torch.vmap), rtol=1e-4, atol=1e-4)


def test_no_gradient_is_dropped_in_silence():
    x = X.clone().requires_grad_()
    with pytest.raises(CompileError, match="create_graph is not supported"):
        torch.autograd.grad(vmap(torch.sin)(x).sum(), x, create_graph=True)
    with pytest.raises(CompileError, match="cannot go around this vmap"):
        grad(lambda x: vmap(torch.sin)(x).sum())(X)
    doubled = 2 * x
    y = vmap(lambda row: row * x + doubled)(X)
    with pytest.raises(CompileError, match="one is computed from the other"):
        y.sum().backward()


def test_changes_to_what_is_captured(traces):
    model, weights, scale = make_model().requires_grad_(False), {"w": W}, 1.0

    def f(x):
        return model(layer(weights["w"], x)) * scale

    check(lambda vmap: vmap(f)(X))
    weights = {"w": W + 1}
    model[0].weight = nn.Parameter(torch.randn(8, 6), requires_grad=False)
    model[3].bias += 1
    check(lambda vmap: vmap(f)(X))
    assert len(traces) == 1
    scale = 2.0
    check(lambda vmap: vmap(f)(X))
    model[2] = nn.Tanh()
    check(lambda vmap: vmap(f)(X))
    assert len(vmap(f).lower(X)) < 20000


SHIFT = 1.0


def test_one_batched_function_notices_each_change(monkeypatch):
    class Settings:
        factor = 2.0

    class Slotted:
        __slots__ = ("offset",)

    def scale(x, by=1.0):
        return x * by

    model, settings, slotted = make_model().requires_grad_(False), Settings(), Slotted()
    table, first, second, power = {"a": W}, [1.0, 2.0], [], 1
    slotted.offset = 0.0

    def f(x, extra=0.0):
        y = model(layer(table.get("a", -W), x)) * settings.factor + slotted.offset + SHIFT
        return scale(y + sum(first) - sum(second)) ** power + (late if power > 2 else extra)

    def rebind():
        nonlocal power
        power = 2

    batched = vmap(f)
    for change in (
        lambda: None,
        lambda: table.update(a=W + 1),
        lambda: table.update(b=table.pop("a")),
        lambda: second.append(first.pop()),
        lambda: setattr(Settings, "factor", 3.0),
        lambda: setattr(settings, "factor", 4.0),
        lambda: setattr(slotted, "offset", 1.0),
        lambda: monkeypatch.setitem(globals(), "SHIFT", 2.0),
        lambda: setattr(scale, "__defaults__", (0.5,)),
        rebind,
        lambda: setattr(model[0], "weight", nn.Parameter(torch.randn(8, 6), requires_grad=False)),
        lambda: model[0].register_forward_hook(lambda module, inputs, y: -y),
        lambda: model.__setitem__(2, nn.Tanh()),
    ):
        change()
        for _ in range(2):
            torch.testing.assert_close(batched(X), torch.vmap(f)(X))
    for extra in 1.0, 2.0:
        torch.testing.assert_close(batched(X, extra=extra), torch.vmap(f)(X, extra=extra))
    model.requires_grad_()
    assert batched(X, extra=2.0).requires_grad
    power, late = 3, 5.0
    torch.testing.assert_close(batched(X, extra=2.0), torch.vmap(f)(X))


def test_threads_and_forked_workers():
    model = make_model().requires_grad_(False)
    params = dict(model.named_parameters())
    batched = vmap(lambda params, x: functional_call(model, params, x), (None, 0))
    want = model(X)
    with ThreadPoolExecutor(4) as pool:
        assert_close(list(pool.map(lambda _: batched(params, X), range(8))), [want] * 8)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: assert_close([batched(params, X), vmap(torch.neg)(X)], [want, -X])
    )
    child.start()
    child.join(300)
    assert child.exitcode == 0


def test_randomness():
    dropout, ones = nn.Dropout(0.25), torch.ones(4, 4000, requires_grad=True)
    with pytest.raises(CompileError, match=r"test_torch.py:\d+: error: this draws random numbers"):
        vmap(dropout)(ones)
    batched = vmap(dropout, randomness="different")
    y = batched(ones)
    assert 0.23 < (y == 0).float().mean() < 0.27
    assert not torch.equal(y[0], y[1])
    assert not torch.equal(y, batched(ones))
    assert_close(torch.autograd.grad(y.sum(), ones)[0], y)
    same = vmap(lambda x: x + torch.randn(4000), randomness="same")(ones.detach())
    assert torch.equal(same[0], same[1])
    assert 0.9 < same[0].std() < 1.1
    dropout.eval()
    assert_close(batched(ones), ones)


def test_a_model_of_transformers():
    """It has buffers that are not persistent, and attention whose gradient is a fused kernel."""
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    config = transformers.LlamaConfig(vocab_size=11, num_hidden_layers=1, use_cache=False, **sizes)
    model = transformers.LlamaForCausalLM(config).eval()
    params = {name: value.detach() for name, value in model.named_parameters()}
    tokens = torch.randint(11, (3, 4))

    def loss(params, tokens):
        logits = functional_call(model, params, tokens[None]).logits[0]
        return nn.functional.cross_entropy(logits[:-1], tokens[1:])

    each = [grad(loss)(params, row) for row in tokens]
    want = {name: torch.stack([one[name] for one in each]) for name in params}
    assert_close(vmap(grad(loss), (None, 0))(params, tokens), want, rtol=1e-4, atol=1e-5)


def branches(x):
    return x if x.sum() > 0 else -x


def updates(x):
    return x.add_(1)


def has_no_lowering(x):
    return torch.special.airy_ai(x)


@pytest.mark.parametrize(
    ("f", "cause"),
    [
        (branches, "Python needs the value of a tensor"),
        (updates, "updates an argument or a buffer in place"),
        (has_no_lowering, "torch-mlir cannot export this.*airy"),
    ],
)
def test_refusals_name_the_line(f, cause):
    line = inspect.getsourcelines(f)[1] + 1
    with pytest.raises(CompileError, match=rf"test_torch.py:{line}: error: .*{cause}"):
        vmap(f)(X)


def test_a_failed_assertion_names_the_line():
    def look_up(index):
        return nn.functional.embedding(index, W)

    line = inspect.getsourcelines(look_up)[1] + 1
    with pytest.raises(mlir_vmap.CallError, match=rf"test_torch.py:{line}"):
        vmap(look_up)(torch.tensor([[1], [6]]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: vmap(layer)(W, X), r"args\[0\] has 6 examples, but args\[1\] has 5"),
        (lambda: vmap(layer, (0, 2))(W, X), r"dimension 2 of args\[1\]"),
        (lambda: vmap(layer, (0,))(W, X), "not compatible with the structure"),
        (lambda: vmap(layer)(W, 2), r"cannot map args\[1\]"),
        (lambda: vmap(layer, None)(W, X), "is not None"),
    ],
)
def test_wrong_dims(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_code_is_released():
    gc.collect()
    before, model = set(_source._in_use), nn.Linear(6, 17)
    vmap(model)(X).sum().backward()
    assert len(set(_source._in_use) - before) == 2
    del model
    gc.collect()
    gc.collect()
    assert not set(_source._in_use) - before


def test_explain_lower_and_save(tmp_path):
    batched = vmap(layer, (None, 0))
    assert "test_torch.py" in batched.explain(W, X)
    assert "tensor<?x6xf32>" in batched.lower(W, X)
    batched.save(tmp_path / "layer.so", W, X, symbol="layer")
    assert "int layer(" in (tmp_path / "layer.h").read_text()


def test_a_function_in_mlir_takes_tensors():
    dense = mlir_vmap.vmap(Path(__file__).parents[2] / "examples/library/dense.mlir", (0, None))
    x, w = X[:, :3], W[:3, :2]
    assert_close(dense(x, w.numpy()), torch.relu(x @ w))
    with pytest.raises(RuntimeError, match="requires a gradient"):
        dense(x.clone().requires_grad_(), w)
