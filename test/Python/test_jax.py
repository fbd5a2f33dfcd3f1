"""mlir_vmap.jax.vmap, against jax.vmap."""

import ctypes
import gc
import inspect
from functools import partial
from pathlib import Path

import equinox
import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax, random

import mlir_vmap
from mlir_vmap import CompileError, _native, _source
from mlir_vmap.jax import vmap

rng = np.random.default_rng(0)
X = jnp.asarray(rng.standard_normal((5, 6), np.float32))
W = jnp.asarray(rng.standard_normal((6, 6), np.float32))


def layer(w, x):
    return jnp.tanh(x @ w)


def assert_same(got, want):
    assert jax.tree.structure(got) == jax.tree.structure(want)
    for ours, theirs in zip(jax.tree.leaves(got), jax.tree.leaves(want), strict=True):
        assert isinstance(ours, jax.Array)
        assert (ours.shape, ours.dtype) == (jnp.shape(theirs), jnp.result_type(theirs))
        if jnp.issubdtype(ours.dtype, jax.dtypes.prng_key):
            ours, theirs = random.key_data(ours), random.key_data(theirs)
        if jnp.issubdtype(ours.dtype, jnp.inexact):
            tolerance = 200 * float(jnp.finfo(ours.dtype).eps)
            np.testing.assert_allclose(ours, theirs, rtol=tolerance, atol=tolerance)
        else:
            np.testing.assert_array_equal(ours, theirs)


def check(program, *args):
    """`program` takes a vmap and then `args`. It runs with and without jax.jit."""
    want = jax.jit(partial(program, jax.vmap))(*args)
    assert_same(program(vmap, *args), want)
    assert_same(jax.jit(partial(program, vmap))(*args), want)


@pytest.fixture
def compiled(monkeypatch):
    """The sources that get compiled during a test."""
    sources, compile = [], _native.compile
    monkeypatch.setattr(_native, "compile", lambda *args: sources.append(args[0]) or compile(*args))
    return sources


def test_trees_and_keywords():
    def f(params, pair, *, scale):
        y = layer(params["w"], pair[0]) * scale + params["b"]
        return {"y": y, "rest": (pair[1].sum(), None, params["w"] * 2, 1.0)}

    def program(vmap, w, x):
        out_axes = {"y": -1, "rest": (0, None, None, 0)}
        batched = vmap(f, ({"w": None, "b": 0}, (0, 1)), out_axes)
        return batched({"w": w, "b": x}, (x, x.T), scale=x[:, 0])

    check(program, W, X)


def test_shared_arguments_may_be_anything():
    def f(x, count, activation, mode, rate):
        return activation(x[:count]) * (rate if mode == "scale" and rate > 0 else 1)

    check(lambda vmap, x: vmap(f, (0, None, None, None, None))(x, 3, jnp.sin, "scale", 0.5), X)


def test_axis_size_and_empty_batches():
    check(lambda vmap, w: vmap(lambda w: w + 1, None, axis_size=3)(w), W)
    check(lambda vmap: vmap(lambda: jnp.ones(2), axis_size=3)())
    check(lambda vmap, w, x: vmap(layer, (None, 0))(w, x), W, X[:0])
    assert vmap(lambda x: None)(X) is None


def test_keys():
    def f(key, shared):
        return random.split(key), random.normal(key, (3,)), random.bits(shared, (2,))

    keys = random.split(random.key(0), 6)
    check(lambda vmap, keys: vmap(f, (0, None))(keys, keys[0]), keys)
    check(lambda vmap, keys: vmap(vmap(random.uniform), 1)(keys), keys.reshape(2, 3))


def test_64_bits():
    with jax.enable_x64():
        x = jnp.asarray(rng.standard_normal((4, 3)))
        check(lambda vmap, x: vmap(lambda x: (jnp.exp(x).sum(), x.argmax() << 40))(x), x)


def test_other_dtypes():
    def f(x):
        return x > 0, (x + 1j).conj(), jnp.abs(x).astype(jnp.uint8)

    check(lambda vmap, x: vmap(f)(x), X)
    x = X.astype(jnp.bfloat16)
    np.testing.assert_array_equal(vmap(jnp.square)(x), x * x, strict=True)


def test_nesting():
    def distance(a, b):
        return jnp.linalg.norm(a - b)

    check(lambda vmap, x, w: vmap(vmap(distance, (None, 0)), (0, None), 1)(x, w), X, W)
    check(lambda vmap, x, w: jax.vmap(vmap(distance, (None, 0)), (0, None))(x, w), X, W)
    check(lambda vmap, x, w: vmap(lambda a: jax.vmap(partial(distance, a))(w))(x), X, W)
    check(lambda vmap, x, w: vmap(lambda a: jax.jit(vmap(partial(distance, a)))(w))(x), X, W)


def test_control_flow():
    def collatz(n):
        def step(state):
            n, count = state
            return lax.cond(n % 2 == 0, lambda: n // 2, lambda: 3 * n + 1), count + 1

        return lax.while_loop(lambda state: state[0] > 1, step, (n, 0))[1]

    check(lambda vmap, n: vmap(collatz)(n), jnp.arange(1, 40))


def test_inside_scan():
    def program(vmap, w, x):
        def loss(w):
            step = vmap(layer, (None, 0))
            return lax.scan(lambda x, _: (step(w, x), x.sum()), x, length=3)[1].sum()

        return jax.value_and_grad(loss)(w / 4)

    check(program, W, X)


def test_collectives():
    def centre(x):
        return x - lax.pmean(x, "i") + lax.axis_index("i") * lax.psum(1, "i")

    def f(x):
        return centre(x), lax.pmax((x * 2**30).astype(jnp.uint32), "i"), lax.pmin(x, "i")

    check(lambda vmap, x: vmap(f, axis_name="i", out_axes=(0, 0, None))(x), jnp.abs(X))

    def g(x):
        return x * lax.psum(x, "i") + lax.psum(x, ("i", "j")) + lax.axis_index("i")

    check(lambda vmap, x: vmap(vmap(g, axis_name="j"), axis_name="i")(x), X)
    check(lambda vmap, x: jax.vmap(vmap(g, axis_name="j"), axis_name="i")(x), X)
    check(lambda vmap, x: vmap(jax.vmap(g, axis_name="j"), axis_name="i")(x), X)
    check(lambda vmap, x: jax.grad(lambda x: vmap(centre, axis_name="i")(x)[0].sum())(x), X)


def test_exchanges():
    def f(x):
        return (
            lax.all_gather(x, "i", axis=1) * x[0],
            lax.all_gather(x, "i", tiled=True),
            lax.all_to_all(x, "i", 0, 1, tiled=True),
            lax.ppermute(x, "i", [(0, 1), (1, 2), (2, 0)]),
            lax.psum_scatter(x, "i"),
        )

    def loss(vmap, x):
        return sum(jnp.sin(each).sum() for each in vmap(f, axis_name="i")(x))

    x = W[:3].reshape(3, 3, 2)
    check(lambda vmap, x: vmap(f, axis_name="i")(x), x)
    check(lambda vmap, x: vmap(f, axis_name="i")(x), jnp.abs(9 * x).astype(jnp.uint8))
    check(lambda vmap, x: jax.grad(partial(loss, vmap))(x), x)


def test_gradients():
    def program(vmap, w, x, labels):
        def f(w, x, label):
            return layer(w, x)[label], jnp.sum(w**2), label + 1

        def loss(w, x):
            each, shared, _ = vmap(f, (None, 1, 0), (0, None, 0))(w, x, labels)
            return jnp.sum(each**2) + shared + vmap(lambda x: layer(w, x), 1)(x).sum()

        return jax.value_and_grad(loss, (0, 1))(w, x)

    check(program, W, X.T, jnp.arange(5))


def test_other_derivatives():
    def loss(vmap, w):
        return jnp.sum(vmap(layer, (None, 0))(w, X[:, :2]) ** 2)

    w = W[:2, :2]
    check(lambda vmap, w: jax.jvp(partial(loss, vmap), [w], [w]), w)
    check(lambda vmap, w: jax.hessian(partial(loss, vmap))(w), w)
    check(lambda vmap, w: jax.grad(lambda w: jax.grad(partial(loss, vmap))(w).sum())(w), w)
    check(lambda vmap, w: vmap(jax.grad(lambda w, x: layer(w, x).sum()), (None, 0))(w, X), W)


def test_custom_derivatives():
    @partial(jax.custom_vjp, nondiff_argnums=[0])
    def reverse(scale, x):
        return x

    reverse.defvjp(lambda scale, x: (x, None), lambda scale, _, g: (-scale * g,))
    for scale in 2.0, 3.0:
        got = jax.grad(lambda x, scale=scale: vmap(partial(reverse, scale))(x).sum())(X)
        assert_same(got, jnp.full_like(X, -scale))


def test_the_gradient_of_a_shared_weight_is_summed_in_the_map():
    def loss(w):
        return vmap(layer, (None, 0))(w, X).sum()

    text = jax.jit(jax.grad(loss)).lower(W).as_text()
    assert text.count("custom_call @mlir_vmap") == 1
    assert "5x6x6" not in text
    assert "callback" not in text


def test_weights_are_never_printed(compiled):
    big = rng.standard_normal((6, 5000), np.float32)
    jitted = jax.jit(lambda x: (x @ big)[:6])

    def in_loop(x):
        return lax.fori_loop(0, 2, lambda _, x: lax.cond(x[0] > 0, jitted, jnp.sin, x), x)

    for f in (lambda x: x @ big), (lambda x: x @ jnp.asarray(big)), jitted, in_loop:
        check(lambda vmap, x, f=f: vmap(f)(x), X)
    check(lambda vmap, x: vmap(vmap(in_loop))(x), X[None])
    assert max(map(len, compiled)) < big.nbytes / 4


def test_one_compilation_sees_every_change(compiled):
    weight = W

    def f(x, rate):
        return layer(weight, x) * rate

    for size, rate in (5, 0.5), (2, 0.25), (3, 2.0):
        weight = weight + 1
        assert_same(vmap(f, (0, None))(X[:size], rate), jax.vmap(f, (0, None))(X[:size], rate))
    assert_same(jax.jit(vmap(f, (0, None)))(X, 1.0), jax.vmap(f, (0, None))(X, 1.0))
    assert len(compiled) == 1
    weight = 2 * np.eye(6, dtype=np.float32)[:, :2]
    for _ in range(2):
        weight += 1
        assert_same(vmap(f, (0, None))(X, 1.0), jax.vmap(f, (0, None))(X, 1.0))


def test_code_is_released():
    gc.collect()
    before = set(_source._in_use)
    batched = vmap(lambda x: x * 17)
    y = batched(X), jax.jit(batched)(X), jax.grad(lambda x, f=batched: f(x).sum())(X)
    assert set(_source._in_use) - before
    del batched
    gc.collect()
    assert not set(_source._in_use) - before
    assert_same(y, (X * 17, X * 17, jnp.full_like(X, 17)))


def test_refusals_name_the_line():
    def f(x):
        return jax.pure_callback(np.sin, x, x)

    line = inspect.getsourcelines(f)[1] + 1
    with pytest.raises(CompileError, match=rf"test_jax.py:{line}: error: .*calls back into Python"):
        vmap(f)(X)
    with pytest.raises(CompileError, match="calls back into Python"):
        jax.jit(vmap(lambda x: jax.debug.print("{}", x) or x))(X)
    with pytest.raises(CompileError, match=r"test_jax.py:\d+: error: .*calls back into Python"):
        vmap(lambda x: equinox.error_if(x, x > 0, "it is positive"))(X[0])
    with pytest.raises(CompileError, match=r"test_jax.py:\d+: error"):
        vmap(jnp.sin, out_axes=None)(X)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: vmap(layer)(W, x={"a": X}), r"args\[0\] has 6 examples, but kwargs\['x'\]\['a'\]"),
        (lambda: vmap(layer, (0, 2))(W, X), r"axis 2 of args\[1\], which has rank 2"),
        (lambda: vmap(layer, (0,))(W, X), "1 entries, but the function was given 2"),
        (lambda: vmap(layer, ([0], 0))(W, X), "in_axes must be a tree prefix"),
        (lambda: vmap(layer, None)(W, X), "or axis_size"),
        (lambda: vmap(jnp.sin, axis_size=2)(X), "axis_size has 2 examples"),
        (lambda: vmap(jnp.sin, out_axes=2)(X), "axis 2 of result 0"),
    ],
)
def test_wrong_axes(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_lack_of_memory():
    def f(x):
        line = x[0] * jnp.arange(2**22)
        return jnp.sort(jnp.outer(line, line), 0).sum()

    with pytest.raises(jax.errors.JaxRuntimeError, match="out of memory"):
        vmap(f)(X).block_until_ready()


def test_explain_lower_and_save(tmp_path):
    batched = vmap(layer, (None, 0))
    with pytest.raises(TypeError, match="call it first"):
        batched.lower()
    assert "test_jax.py" in batched.explain(W, X)
    assert "tensor<?x6xf32>" in batched.lower(W, jax.ShapeDtypeStruct((5, 6), np.float32))
    want = batched(W, X)
    batched.save(tmp_path / "layer.so")
    arrays = np.array(W), np.array(X), np.empty((5, 6), np.float32)
    pointers = [ctypes.c_void_p(array.ctypes.data) for array in arrays]
    assert ctypes.CDLL(tmp_path / "layer.so").vmap_main(ctypes.c_int64(5), *pointers) == 0
    np.testing.assert_array_equal(arrays[2], want)


def test_a_function_in_mlir_takes_jax_arrays():
    dense = mlir_vmap.vmap(Path(__file__).parents[2] / "examples/library/dense.mlir", (0, None))
    x, w = X[:, :3], W[:3, :2]
    assert_same(dense(x, np.asarray(w)), jax.nn.relu(x @ w))
    assert_same(jax.jit(dense)(x, w), jax.nn.relu(x @ w))
