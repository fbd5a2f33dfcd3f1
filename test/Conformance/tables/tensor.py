"""The ops of tensor, against NumPy."""

from dataclasses import replace

import numpy as np

from edges import sample
from tensors import EXAMPLES, MAIN_PATHS, Numbers, Scalar, Tensor, index, make_row

numbers = Numbers()
EACH = np.arange(EXAMPLES)


def count(*shape):
    """Returns a tensor whose elements all differ."""
    return Tensor("f32", np.arange(EXAMPLES * np.prod(shape, dtype=int)).reshape(EXAMPLES, *shape))


def row(op, operands, inputs, expected, extents=None, **options):
    """A row of one op, whose result has the element type of its first operand."""
    result = Tensor(inputs[0].element, expected, extents=extents)
    code = f"$y0 = tensor.{op} {operands}"
    ops = f"tensor.{op}" + " tensor.yield" * ("tensor.yield" in code)
    return make_row(ops, code, inputs, [result], note=operands.split(" :")[0][:60], **options)


def in_any_type(element, **options):
    """The ops that move elements, on values whose bits must survive that."""
    x, y = (Tensor(element, sample(element, (EXAMPLES, 2, n), seed=n)) for n in (3, 2))
    one = Scalar(element, sample(element, EXAMPLES))
    rows, columns = index(EACH % 2), index(2 - EACH)
    dynamic = options.get("dynamic")

    expected = Scalar(element, x.values[EACH, rows.values, columns.values])
    code = "$y0 = tensor.extract $x0[$x1, $x2] : @0"
    yield make_row("tensor.extract", code, [x, rows, columns], [expected], **options)
    expected = x.values.copy()
    expected[EACH, rows.values, columns.values] = one.values
    yield row("insert", "$x0 into $x1[$x2, $x3] : @1", [one, x, rows, columns], expected, **options)

    expected = np.concatenate([x.values, y.values, x.values], 2)
    yield row("concat", "dim(1) $x0, $x1, $x0 : (@0, @1, @0) -> @r0", [x, y], expected, **options)
    expected = np.tile(one.values[:, None, None], (1, 3, 6))
    sizes = "[$x1, $x2]" if dynamic else ""
    yield row("splat", f"$x0{sizes} : @r0", [one, index(3), index(6)], expected, **options)
    expected = expected.copy()
    expected[:, 1:, 1:4] = x.values
    operands = "$x0 low[1, 1] high[0, 2] { ^bb0($i: index, $j: index): tensor.yield $x1 : @1 }"
    yield row("pad", f"{operands} : @0 to @r0", [x, one], expected, **options)

    operands = "$x0[0, 0] [2, 2] [1, 2] : @0 to @r0"
    yield row("extract_slice", operands, [x], x.values[:, :, ::2], "2x2", **options)
    expected = x.values.copy()
    expected[:, :, ::2] = y.values
    operands = "$x0 into $x1[0, 0] [2, 2] [1, 2] : @0 into @1"
    yield row("insert_slice", operands, [replace(y, extents="2x2"), x], expected, **options)

    other = Scalar(element, sample(element, (), seed=1), shared=True)
    expected = np.array([[[v, other.values], [v, v]] for v in one.values])
    yield row("from_elements", "$x0, $x1, $x0, $x0 : @r0", [one, other], expected, "2x2", **options)
    flat = x.values.reshape(EXAMPLES, 6)
    yield row("collapse_shape", "$x0 [[0, 1]] : @0 into @r0", [x], flat, **options)
    shape = Tensor("i32", np.array([3, 2]), shared=True, extents="2")
    expected = x.values.reshape(EXAMPLES, 3, 2)
    yield row("reshape", "$x0($x1) : (@0, @1) -> @r0", [x, shape], expected, **options)


def shapes():
    x = count(2, 6)
    for source, target in [("2x6", "?x?"), ("?x?", "2x6"), ("?x6", "2x?")]:
        yield row("cast", "$x0 : @0 to @r0", [replace(x, extents=source)], x.values, target)
    code = """$u = tensor.cast $x0 : @0 to tensor<*xf32>
        $y0 = tensor.cast $u : tensor<*xf32> to @r0
        $y1 = tensor.rank $u : tensor<*xf32>
        $y2 = tensor.rank $x0 : @0"""
    ranks = [index(np.full(EXAMPLES, 2))] * 2
    yield make_row("tensor.cast tensor.rank", code, [x], [x, *ranks], dynamic=True)
    for dynamic in (False, True):
        operands, results = [x, index(EACH % 2)], [index(np.array([2, 6, 2]))]
        yield make_row(
            "tensor.dim", "$y0 = tensor.dim $x0, $x1 : @0", operands, results, dynamic=dynamic
        )

    for source, sizes, extents in [
        ("2x6", "2, 3, 2", None),
        ("?x?", "$x1, $x2, 2", "?x?x2"),
        ("2x?", "2, $x2, $x1", "2x?x?"),
    ]:
        operands = f"$x0 [[0], [1, 2]] output_shape [{sizes}] : @0 into @r0"
        inputs = [replace(x, extents=source), index(2), index(3)]
        yield row("expand_shape", operands, inputs, x.values.reshape(-1, 2, 3, 2), extents)
    operands, inputs = "$x0 [[0, 1]] output_shape [$x1, 0] : @0 into @r0", [count(0), index(5)]
    yield row("expand_shape", operands, inputs, np.zeros((EXAMPLES, 5, 0)), "?x0", dynamic=True)
    unit, point = count(1, 1), count()
    yield row("collapse_shape", "$x0 [] : @0 into @r0", [unit], point.values)
    yield row("expand_shape", "$x0 [] output_shape [1, 1] : @0 into @r0", [point], unit.values)
    no_axes = Tensor("index", np.zeros(0), shared=True)
    yield row("reshape", "$x0($x1) : (@0, @1) -> @r0", [unit, no_axes], point.values)
    for dynamic in (False, True):
        operands = "dim(0) $x0, $x1, $x0 : (@0, @1, @0) -> @r0"
        yield row("concat", operands, [count(0, 6), x], x.values, dynamic=dynamic)
        options = {"dynamic": dynamic, "paths": ["chunks", "loops", "constants"]}
        operands, none = "dim(1) $x0, $x0 : (@0, @0) -> @r0", count(0, 6)
        yield row("concat", operands, [none], np.zeros((EXAMPLES, 0, 12)), **options)
        operands = "$x0 low[2, 0] high[0, 0] { ^bb0($i: index, $j: index): tensor.yield $x1 : f32 }"
        inputs, expected = [none, Scalar("f32", 7.0, shared=True)], np.full((EXAMPLES, 2, 6), 7)
        yield row("pad", f"{operands} : @0 to @r0", inputs, expected, **options)

    code = """$e = tensor.empty($x1) : @r0
        $y0 = linalg.fill ins($x0 : f32) outs($e : @r0) -> @r0"""
    for rows in (0, 4):
        result = Tensor("f32", np.tile(EACH[:, None, None], (1, rows, 2)), extents="?x2")
        yield make_row("tensor.empty", code, [Scalar("f32", EACH), index(rows)], [result])

    body = """{ ^bb0($i: index, $j: index):
        $p = arith.muli $i, $x0 : index
        $s = arith.subi $p, $j : index
        tensor.yield $s : index }"""
    grid = EACH[:, None, None] * np.c_[:4] - np.arange(5)
    yield row("generate", f"{body} : @r0", [index(EACH)], grid)
    yield row("generate", f"$x1 {body} : @r0", [index(EACH), index(4)], grid, "?x5")
    x = numbers("index", 2, 2)
    for low, extents in [(np.array([2, 0, 1]), "4x5"), (np.array(1), "?x5")]:
        expected = grid.copy()
        for example, start in enumerate(np.broadcast_to(low, EXAMPLES)):
            expected[example, start : start + 2, 3:] = x.values[example]
        operands = f"$x1 low[$x2, 3] high[$x3, 0] {body} : @1 to @r0"
        yield row("pad", operands, [index(EACH), x, index(low), index(2 - low)], expected, extents)

    for source, target, dtype in [("f32", "i32", "i4"), ("ui16", "f16", "f2"), ("i8", "ui8", "u1")]:
        values = sample(source, (EXAMPLES, 5))
        code, results = "$y0 = tensor.bitcast $x0 : @0 to @r0", [Tensor(target, values.view(dtype))]
        dynamic = source == "i8"
        yield make_row("tensor.bitcast", code, [Tensor(source, values)], results, dynamic=dynamic)


def locate(offsets, sizes, strides):
    """Returns the positions of a window in each example. An offset may be one for each."""
    axes = np.ix_(*(np.arange(size) * stride for size, stride in zip(sizes, strides, strict=True)))
    column = (-1,) + (1,) * len(sizes)
    starts = [np.reshape(offset, column) for offset in offsets]
    return EACH.reshape(column), *(a + b for a, b in zip(starts, axes, strict=True))


def slices():
    # The shape, the window and the shape of the slice. An array is a value at run time.
    n = np.array
    for shape, offsets, sizes, strides, kept in [
        ((1, 6, 1), [0, 1, 0], [1, 3, 1], [1, 2, 1], "3x1"),
        ((1, 6, 1), [0, 1, 0], [1, 3, 1], [1, 2, 1], "1x3"),
        ((3, 4, 5), [1, 0, 2], [1, 4, 1], [1, 1, 1], "4x1"),
        ((3, 4, 5), [EACH, 1, 0], [1, 1, 3], [1, 1, 2], "1x3"),
        ((3, 4, 5), [2, 1, EACH], [1, 2, 1], [1, 2, 1], "2"),
        ((3, 4, 5), [2, 0, 3], [1, n(4), 1], [1, 1, 1], "?"),
        ((3, 4, 5), [0, 1, 1], [n(1), 1, n(2)], [1, 1, n(3)], "?x?"),
        ((7,), [6], [3], [-2], "3"),
        ((7,), [EACH + 4], [n(3)], [n(-2)], "?"),
        ((7,), [n(7)], [n(0)], [1], "?"),
    ]:
        inputs, lists = [], []
        for part in (offsets, sizes, strides):
            for each in part:
                if isinstance(each, np.ndarray):
                    inputs.append(index(each))
                lists.append(f"$x{1 + len(inputs)}" if isinstance(each, np.ndarray) else str(each))
        window = " ".join(f"[{', '.join(part)}]" for part in np.reshape(lists, (3, -1)))
        dynamic_sizes = (int(size) for size in sizes if isinstance(size, np.ndarray))
        reduced = [next(dynamic_sizes) if size == "?" else int(size) for size in kept.split("x")]
        whole, where = count(*shape), locate(offsets, sizes, strides)
        part = Tensor("f32", -whole.values[where].reshape(EXAMPLES, *reduced), extents=kept)
        expected = whole.values.copy()
        expected[where] *= -1
        inputs = [whole, part, *inputs]

        for options in ({}, {"dynamic": True, "paths": ["chunks", "loops"]}):
            operands = f"$x0{window} : @0 to @r0"
            yield row("extract_slice", operands, inputs, -part.values, kept, **options)
            operands = f"$x1 into $x0{window} : @1 into @0"
            yield row("insert_slice", operands, inputs, expected, **options)
        code = f"""$y0 = scf.forall ($i) in ($x{len(inputs)}) shared_outs($out = $x0) -> @0 {{
            scf.forall.in_parallel {{
              tensor.parallel_insert_slice $x1 into $out{window} : @1 into @0
            }}
        }}"""
        yield make_row(
            "tensor.parallel_insert_slice",
            code,
            [*inputs, index(1)],
            [Tensor("f32", expected)],
            note=window,
            paths=["chunks", "loops"],
        )


def gathers():
    for element, index_type, shared, keeps_rank, dynamic in [
        ("f32", "index", False, False, False),
        ("f32", "i32", True, True, True),
        ("i1", "i64", False, True, False),
        ("complex<f32>", "i8", False, False, True),
    ]:
        x = numbers(element, 4, 2, 3, low=1, high=99)
        tuples = (np.array([[3, 0], [0, 2], [1, 1]]) + EACH[:, None, None] * (not shared)) % [4, 3]
        indices = Tensor(
            index_type, tuples[0] if shared else tuples, shared, "?x2" * dynamic or None
        )
        where = EACH[:, None], tuples[..., 0], slice(None), tuples[..., 1]
        shape = (EXAMPLES, 3, 1, 2, 1) if keeps_rank else (EXAMPLES, 3, 2)
        extents = ("?x1x?x1" if keeps_rank else "?x?") if dynamic else None
        options = {"dynamic": dynamic, "paths": None if element == "f32" else MAIN_PATHS}
        operands = "$x0[$x1] gather_dims([0, 2]) : (@0, @1) -> @r0"
        yield row(
            "gather", operands, [x, indices], x.values[where].reshape(shape), extents, **options
        )

        updates = replace(numbers(element, *shape[1:]), extents=extents)
        expected = x.values.copy()
        expected[where] = updates.values.reshape(EXAMPLES, 3, 2)
        operands = "$x0 into $x1[$x2] scatter_dims([0, 2]) unique : (@0, @1, @2) -> @r0"
        yield row("scatter", operands, [updates, x, indices], expected, **options)


def table():
    yield from in_any_type("f32")
    yield from in_any_type("f32", dynamic=True)
    for element in ("i1", "ui8", "index", "f16", "bf16", "complex<f64>"):
        yield from in_any_type(element, paths=MAIN_PATHS)
    yield from shapes()
    yield from slices()
    yield from gathers()
