"""The ops of scf, against Python's own loops and branches."""

import itertools

import numpy as np

from edges import INTEGERS, signed
from rows import Operand, Result, Row, get_width

# Adds a counter to a sum that tells which values it took. Any order gives the same.
TALLY = """
    $seven = arith.constant 7 : i64
    $odd = arith.ori $value, $seven : i64
    $term = arith.muli $odd, $value : i64
    $share = arith.addi $term, $seven : i64"""


def tally(values):
    return sum((value | 7) * value + 7 for value in values)


def integers(values):
    return np.array(list(values), object)


def get_ranges(width, is_unsigned):
    """Returns short ranges at the limits of a type, and across all of it."""
    low = 0 if is_unsigned else -(1 << (width - 1))
    high = low + (1 << width) - 1
    middle, quarter = (low + high + 1) // 2, max(1 << width >> 2, 1)
    ranges = [
        *[(high - 5, high, step) for step in (1, 2, 4, high)],
        *[(low, high, step) for step in (quarter, quarter + 1, high - 1, high)],
        *[(low, low + 3, 1), (middle - 2, middle + 3, 1), (middle - 2, middle + 3, 2)],
        *[(low + 1, high - quarter, quarter), (1, high, high), (0, high, quarter)],
        *[(high, low, 1), (high, low, 3), (high, high, 1), (middle + 1, middle - 1, 1)],
        (low, high, 1),
    ]
    return [
        range(start, stop, step)
        for start, stop, step in ranges
        if all(low <= value <= high for value in (start, stop, step))
        and step > 0
        and stop - start < 300 * step
    ]


def get_bounds(type, ranges):
    fields = ("start", "stop", "step")
    return [Operand(type, integers(getattr(each, field) for each in ranges)) for field in fields]


def widen(counter, type):
    """Returns code that gives $value the low bits of a counter, read as signed."""
    if type == "i64":
        return f"$value = arith.bitcast {counter} : i64 to i64"
    op = "index_cast" if type == "index" else "extsi" if get_width(type) < 64 else "trunci"
    return f"$value = arith.{op} {counter} : {type} to i64"


def format_for(type, is_unsigned, bounds):
    return f"""
        $zero = arith.constant 0 : i64
        $y0 = scf.for {"unsigned" if is_unsigned else ""} $i = {bounds}
            iter_args($sum = $zero) -> i64 : {type} {{
          {widen("$i", type)} {TALLY}
          $next = arith.addi $sum, $share : i64
          scf.yield $next : i64
        }}"""


def counted_loops():
    for type, is_unsigned in itertools.product(INTEGERS, (False, True)):
        width = get_width(type)
        # A signed i1 has no positive step.
        if not (ranges := get_ranges(width, is_unsigned)):
            continue
        bounds = get_bounds(type, ranges)
        bounds[0].constants, bounds[2].constants = [0], [1, 2][:width]
        yield Row(
            "scf.for scf.yield",
            format_for(type, is_unsigned, "$x0 to $x1 step $x2"),
            bounds,
            [Result("i64", integers(tally(signed(integers(each), width)) for each in ranges))],
            note="unsigned" if is_unsigned else "signed",
        )


def loops_of_unusual_widths():
    """No array holds these types, so each bound comes as two halves."""
    for width, is_unsigned in itertools.product((7, 128), (False, True)):
        ranges = get_ranges(width, is_unsigned)
        fields = list(zip(*((each.start, each.stop, each.step) for each in ranges), strict=True))
        body = "$half = arith.constant 64 : i256"
        for k in range(3):
            body += f"""
                $low{k} = arith.extui $x{2 * k} : i64 to i256
                $high{k} = arith.extui $x{2 * k + 1} : i64 to i256
                $shifted{k} = arith.shli $high{k}, $half : i256
                $whole{k} = arith.ori $low{k}, $shifted{k} : i256
                $bound{k} = arith.trunci $whole{k} : i256 to i{width}"""
        yield Row(
            "scf.for",
            body + format_for(f"i{width}", is_unsigned, "$bound0 to $bound1 step $bound2"),
            [Operand("i64", integers(field) >> shift) for field in fields for shift in (0, 64)],
            [Result("i64", integers(tally(signed(integers(each), width)) for each in ranges))],
            note=f"{'unsigned' if is_unsigned else 'signed'} i{width}",
        )


def parallel_loops():
    ranges = [each for each in get_ranges(64, False) if len(each) <= 6]
    # Two counts that are negative have a positive product.
    others = list(itertools.islice(itertools.cycle([2, -3, 1, 3, -(2**63)]), len(ranges)))
    operands = [*get_bounds("index", ranges), Operand("index", integers(others))]
    grids = [list(itertools.product(a, range(b))) for a, b in zip(ranges, others, strict=True)]
    start = """
        $c0 = arith.constant 0 : index
        $c1 = arith.constant 1 : index
        $zero = arith.constant 0 : i64"""
    yield Row(
        "scf.parallel scf.reduce scf.reduce.return",
        f"""{start}
        $y0, $y1 = scf.parallel ($i, $j) = ($x0, $c0) to ($x1, $x3) step ($x2, $c1)
            init ($zero, $c0) -> (i64, index) {{
          {widen("$i", "index")} {TALLY}
          scf.reduce($share, $j : i64, index) {{
          ^bb0($a: i64, $b: i64):
            $sum = arith.addi $a, $b : i64
            scf.reduce.return $sum : i64
          }}, {{
          ^bb0($a: index, $b: index):
            $larger = arith.maxsi $a, $b : index
            scf.reduce.return $larger : index
          }}
        }}""",
        operands,
        [
            Result("i64", integers(tally(i for i, _ in grid) for grid in grids)),
            Result("index", integers(max((j for _, j in grid), default=0) for grid in grids)),
        ],
    )

    tables = np.zeros((len(ranges), 6, 3), object)
    for table, each, other in zip(tables, ranges, others, strict=True):
        for (row, i), j in itertools.product(enumerate(each), range(other)):
            table[row, j] = tally([i])
    visit = f"""
        {widen("$i", "index")} {TALLY}
        $distance = arith.subi $i, $x0 : index
        $row = arith.divui $distance, $x2 : index"""
    yield Row(
        "scf.forall scf.forall.in_parallel",
        f"""$zeros = arith.constant dense<0> : tensor<6x3xi64>
        $y0 = scf.forall ($i, $j) = ($x0, 0) to ($x1, $x3) step ($x2, 1)
            shared_outs($table = $zeros) -> tensor<6x3xi64> {{
          {visit}
          $cell = tensor.from_elements $share : tensor<1x1xi64>
          scf.forall.in_parallel {{
            tensor.parallel_insert_slice $cell into $table[$row, $j] [1, 1] [1, 1]
                : tensor<1x1xi64> into tensor<6x3xi64>
          }}
        }}""",
        operands,
        [Result("tensor<6x3xi64>", tables)],
    )
    yield Row(
        "scf.parallel",
        f"""{start}
        $table = memref.alloc() : memref<6x3xi64>
        linalg.fill ins($zero : i64) outs($table : memref<6x3xi64>)
        scf.parallel ($i, $j) = ($x0, $c0) to ($x1, $x3) step ($x2, $c1) {{
          {visit}
          memref.store $share, $table[$row, $j] : memref<6x3xi64>
        }}
        $y0 = memref.load $table[$c1, $c0] : memref<6x3xi64>
        memref.dealloc $table : memref<6x3xi64>""",
        operands,
        [Result("i64", tables[:, 1, 0])],
    )

    x = np.arange(12.0).reshape(4, 3)
    counts = np.array([0, 1, 4, -2])
    yield Row(
        "scf.parallel scf.reduce",
        f"""{start}
        $y0 = scf.parallel ($i) = ($c0) to ($x1) step ($c1) init ($x0) -> tensor<3xf32> {{
          scf.reduce($x0 : tensor<3xf32>) {{
          ^bb0($a: tensor<3xf32>, $b: tensor<3xf32>):
            $sum = arith.addf $a, $b : tensor<3xf32>
            scf.reduce.return $sum : tensor<3xf32>
          }}
        }}""",
        [Operand("tensor<3xf32>", x), Operand("index", counts)],
        [Result("tensor<3xf32>", x * (1 + counts.clip(0))[:, None])],
    )


def affine_loops():
    """They become those of scf."""
    high = 2**63 - 1
    for start, stop, step in (
        (high - 5, high, 4),
        (-high, high, 2**62),
        (3, 10, 2),
        (high, -high, 1),
    ):
        x = integers([0, 10, -1])
        yield Row(
            "",
            f"""$y0 = affine.for $i = {start} to {stop} step {step} iter_args($sum = $x0) -> i64 {{
              {widen("$i", "index")} {TALLY}
              $next = arith.addi $sum, $share : i64
              affine.yield $next : i64
            }}""",
            [Operand("i64", x)],
            [Result("i64", x + tally(range(start, stop, step)))],
            note=f"affine.for from {start}",
        )


def while_loops():
    def count_halvings(value):
        return len(list(itertools.takewhile(lambda n: n > 1, (value >> k for k in range(64)))))

    for type in INTEGERS[1:]:
        width = get_width(type)
        x = [0, 1, 2, 100, (1 << (width - 1)) - 1, 1 << (width - 1), (1 << width) - 1]
        yield Row(
            "scf.while scf.condition",
            f"""$one = arith.constant 1 : {type}
            $zero = arith.constant 0.0 : f32
            $step = arith.constant 1.0 : f32
            $y0, $y1 = scf.while ($n = $x0, $count = $zero) : ({type}, f32) -> (f32, {type}) {{
              $more = arith.cmpi ugt, $n, $one : {type}
              scf.condition($more) $count, $n : f32, {type}
            }} do {{
            ^bb0($count: f32, $n: {type}):
              $half = arith.shrui $n, $one : {type}
              $next = arith.addf $count, $step : f32
              scf.yield $half, $next : {type}, f32
            }}""",
            [Operand(type, integers(x))],
            [
                Result("f32", np.float32([count_halvings(value) for value in x])),
                Result(type, integers(min(value, 1) for value in x)),
            ],
        )


def branches():
    flags = np.array([True, False, False, True, True])
    for type in "i1", "i8", "index", "f16", "f64", "complex<f32>", "tensor<2xf32>", "tensor<70xi8>":
        extents = [
            int(extent) for extent in type[len("tensor<") :].split("x")[:-1] if extent.isdigit()
        ]
        x, y = np.random.default_rng(0).integers(0, 2 if type == "i1" else 99, (2, 5, *extents))
        chosen = flags.reshape(-1, *[1] * len(extents))
        yield Row(
            "scf.if",
            f"""$y0, $y1 = scf.if $x0 -> ({type}, {type}) {{
              scf.yield $x1, $x2 : {type}, {type}
            }} else {{
              scf.yield $x2, $x2 : {type}, {type}
            }}""",
            [Operand("i1", flags, constants=[True, False]), Operand(type, x), Operand(type, y)],
            [Result(type, np.where(chosen, x, y)), Result(type, y)],
        )

    # Some agree in their low 32 bits.
    labels = [0, 2, -1, 2**32, 2**32 + 2, 2**62, -(2**62)]
    x = [*labels, 1, 2**32 - 1, 2**33, -(2**32)]
    cases = [
        f"case {label} {{\n$k = arith.constant {k} : i32\nscf.yield $k : i32\n}}"
        for k, label in enumerate(labels)
    ]
    default = "default {\n$k = arith.constant -1 : i32\nscf.yield $k : i32\n}"
    yield Row(
        "scf.index_switch",
        "\n".join(["$y0 = scf.index_switch $x0 -> i32", *cases, default]),
        [Operand("index", integers(x))],
        [Result("i32", integers(labels.index(one) if one in labels else -1 for one in x))],
    )


def regions():
    x = np.arange(-6.0, 9).reshape(5, 3)
    for flag in "", "no_inline":
        yield Row(
            "scf.execute_region",
            f"""$y0 = scf.execute_region -> tensor<3xf32> {flag} {{
              $twice = arith.addf $x0, $x0 : tensor<3xf32>
              scf.yield $twice : tensor<3xf32>
            }}""",
            [Operand("tensor<3xf32>", x)],
            [Result("tensor<3xf32>", 2 * x)],
            note=flag,
        )

    def double_until_stopped(vector, count):
        while count > 0:
            if count == 3:
                return -vector
            vector, count = 2 * vector, count - 1
        return vector

    counts = np.array([0, 1, 2, 3, 5])
    yield Row(
        "scf.execute_region",
        """$zero = arith.constant 0 : i8
        $one = arith.constant 1 : i8
        $y0 = scf.execute_region -> tensor<3xf32> {
          cf.br ^test($x0, $x1 : tensor<3xf32>, i8)
        ^test($v: tensor<3xf32>, $n: i8):
          $more = arith.cmpi sgt, $n, $zero : i8
          cf.cond_br $more, ^choose, ^end
        ^choose:
          cf.switch $n : i8, [default: ^step, 3: ^stop, -128: ^end]
        ^step:
          $twice = arith.addf $v, $v : tensor<3xf32>
          $left = arith.subi $n, $one : i8
          cf.br ^test($twice, $left : tensor<3xf32>, i8)
        ^stop:
          $negated = arith.negf $v : tensor<3xf32>
          scf.yield $negated : tensor<3xf32>
        ^end:
          scf.yield $v : tensor<3xf32>
        }""",
        [Operand("tensor<3xf32>", x), Operand("i8", counts)],
        [Result("tensor<3xf32>", np.array(list(map(double_until_stopped, x, counts))))],
        note="with several blocks",
    )


def table():
    yield from counted_loops()
    yield from loops_of_unusual_widths()
    yield from parallel_loops()
    yield from affine_loops()
    yield from while_loops()
    yield from branches()
    yield from regions()
