"""sorts.py [FLAG...]: runs each algorithm of the sorter with vmap-run, against NumPy's bits."""

import subprocess
import sys
import tempfile

import numpy as np

rng = np.random.default_rng(0)
TYPES = {"f16": np.float16, "f32": np.float32, "f64": np.float64}
TYPES |= {"i1": np.bool_, "i8": np.int8, "i32": np.int32, "i64": np.int64}


def draw(element, length):
    """Returns lines that are random, full of ties, close but for a few, sorted, and all equal."""
    dtype = TYPES[element]
    if element[0] == "f":
        x = rng.standard_normal(length).astype(dtype)
        corners = np.array([0.0, -0.0, np.inf, -np.inf, np.nan, -np.nan, 1, -1], dtype)
    else:
        x = rng.integers(-(2**63), 2**63, length).astype(dtype)
        corners = np.array([0, -1, 1, x.min(initial=0), x.max(initial=0)]).astype(dtype)
    ties = rng.choice(corners, length)
    close = rng.integers(0, 100, length) + np.ones(1, dtype).view(f"u{x.itemsize}").astype(int)
    close = close.astype(f"u{x.itemsize}").view(dtype) if element != "i1" else ties.copy()
    close[::50] = x[::50]
    return np.stack([x, ties, close, np.sort(x), np.sort(x)[::-1], np.ones_like(x)])


def get_order(x, descends):
    ranks = np.unique(x, return_inverse=True)[1].reshape(x.shape)
    return np.argsort(-ranks if descends else ranks, kind="stable")


class Program:
    """One function that has all the cases, so that it is compiled once."""

    def __init__(self):
        self.lines, self.arguments, self.results = [], [], []

    def add(self, name, op, inputs, expected, types, body=""):
        operands = [f"%x{len(self.arguments) + i}" for i in range(len(inputs))]
        self.arguments += zip(operands, types, inputs, strict=False)
        results = [f"%y{len(self.results) + i}" for i in range(len(expected))]
        self.results += zip(results, types[len(inputs) :], expected, [name] * 2, strict=False)
        signature = f"({', '.join(types[: len(inputs)])}) -> ({', '.join(types[len(inputs) :])})"
        text = op.replace("@", ", ".join(operands))
        self.lines.append(f"{', '.join(results)} = {text} : {signature} {body}")

    def sort(self, element, predicate, length, dynamic=False, alone=False, opaque=False):
        x = draw(element, length)
        if opaque:
            x[np.isnan(x)] = 2
        keys = x.view(f"u{x.itemsize}") if predicate[0] == "u" else x
        order = get_order(keys, predicate[1] == "g")
        inputs = [x] if alone else [x, np.indices(x.shape, np.int32)[1]]
        types = [f"tensor<{'?' if dynamic else length}x{t}>" for t in (element, "i32")]
        body = f"{{ ^bb0(%a: {element}, %b: {element}{'' if alone else ', %i: i32, %j: i32'}):\n"
        body += f"%r = arith.cmp{element[0]} {predicate}, %a, %b : {element}\n"
        if opaque:
            # A second test hides that the body only compares two keys.
            body += f"%s = arith.cmpf one, %a, %b : {element} %t = arith.andi %r, %s : i1\n"
        body += "vmap.return %t" if opaque else "vmap.return %r"
        expected = [np.take_along_axis(each, order, 1) for each in inputs]
        name = f"sort {types[0]} of {length} by {predicate}"
        self.add(name, "vmap.sort @", inputs, expected, types[: len(inputs)] * 2, body + " : i1 }")

    def keep_first(self, count):
        """Returns only slices of what the last sort gives, which then has less to do."""
        for position in -2, -1:
            name, whole, expected, case = self.results[position]
            part = f"tensor<{count}x{whole.partition('x')[2]}"
            slice = f"tensor.extract_slice {name}[0] [{count}] [1] : {whole} to {part}"
            self.lines.append(f"{name}_first = {slice}")
            self.results[position] = f"{name}_first", part, expected[:, :count], case

    def top_k(self, element, k, length, largest=True, dynamic=False):
        x = draw(element, length)
        order = get_order(x, largest)[:, :k]
        types = [f"{'?' if dynamic else length}x{element}", f"{k}x{element}", f"{k}xi32"]
        self.add(
            f"top {k} of {length} {element}",
            f"vmap.top_k @ {{k = {k}, largest = {str(largest).lower()}}}",
            [x],
            [np.take_along_axis(x, order, 1), order.astype(np.int32)],
            [f"tensor<{each}>" for each in types],
        )

    def check(self, flags):
        arguments = ", ".join(f"{name}: {type}" for name, type, _ in self.arguments)
        names, types = (", ".join(result[i] for result in self.results) for i in (0, 1))
        lines = [f"func.func @f({arguments}) -> ({types}) {{", *self.lines]
        with tempfile.TemporaryDirectory() as folder:
            for name, _, array in self.arguments:
                np.save(f"{folder}/{name}.npy", array)
            subprocess.run(
                ["vmap-run", "-", "--in-axes=0", "--strict", *flags]
                + [f"--input={folder}/{each[0]}.npy" for each in self.arguments]
                + [f"--output={folder}/{each[0]}.npy" for each in self.results],
                input="\n".join([*lines, f"return {names} : {types} }}"]),
                text=True,
                check=True,
            )
            for name, _, expected, case in self.results:
                assert np.load(f"{folder}/{name}.npy").tobytes() == expected.tobytes(), case


networks = Program()
networks.sort("f32", "olt", 1)
networks.sort("f32", "ogt", 13)
networks.sort("f64", "olt", 6)
networks.sort("f32", "olt", 7, opaque=True)
networks.sort("i32", "sgt", 37, alone=True)
networks.sort("i1", "ult", 5)
networks.sort("f32", "olt", 9)
networks.keep_first(2)
networks.top_k("f32", 3, 21)
networks.check(sys.argv[1:])

long = Program()
long.sort("f32", "olt", 2500)
for element in "f32", "f64":
    long.sort(element, "ogt", 17000)
    long.sort(element, "olt", 17000, dynamic=True)
long.sort("f16", "ogt", 100)
long.sort("f64", "olt", 300)
long.sort("i64", "ugt", 77)
long.sort("i8", "sgt", 300, alone=True)
long.sort("i64", "ult", 1500, alone=True)
for length in 65, 128, 129, 1100, 3000:
    long.sort("i32", "slt", length, alone=True)
long.sort("f32", "ogt", 1025, opaque=True)
for length in 0, 1, 70:
    long.sort("i32", "slt", length, dynamic=True)
    long.sort("i32", "sgt", length, dynamic=True, alone=True)
    long.sort("f32", "olt", length, dynamic=True, opaque=True)
for element, count in ("f16", 7), ("f32", 20), ("i64", 70):
    long.sort(element, "slt" if element == "i64" else "ogt", 1300)
    long.keep_first(count)
long.top_k("f32", 1, 100)
long.top_k("f32", 40, 1000)
long.top_k("f32", 40, 2000)
long.top_k("f16", 9, 70, largest=False)
long.top_k("f64", 6, 640, largest=False)
long.top_k("i64", 17, 99)
long.top_k("i32", 90, 100)
long.top_k("i8", 5, 5, dynamic=True)
long.check(sys.argv[1:])
