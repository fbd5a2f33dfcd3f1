"""Checks the Fourier transforms against NumPy's, over many lengths.

spectra.py f32|f64 SHAPE,SHAPE,... [--dynamic] [flags of vmap-run], where a shape is as 3x5
"""

import subprocess
import sys
import tempfile

import numpy as np

real = sys.argv[1]
dtype = {"f32": np.float32, "f64": np.float64}[real]
shapes = [tuple(map(int, text.split("x"))) for text in sys.argv[2].split(",")]
is_dynamic = "--dynamic" in sys.argv
flags = [flag for flag in sys.argv[3:] if flag != "--dynamic"]
random = np.random.default_rng(0)
# More than a vector of them, and no whole number of vectors.
BATCH = 19


def draw(shape):
    return random.standard_normal((BATCH, *shape)).astype(dtype)


def describe(batch, is_open):
    extents = "".join(f"{'?' if is_open else extent}x" for extent in batch.shape[1:])
    return f"tensor<{extents}{f'complex<{real}>' if np.iscomplexobj(batch) else real}>"


def list_cases(shape, norm):
    options = {"s": shape, "axes": range(-len(shape), 0), "norm": norm}
    z = draw(shape) + 1j * draw(shape)
    half = z[..., : shape[-1] // 2 + 1].copy()
    yield "fft", "", z, np.fft.fftn(z.astype(complex), **options)
    yield "fft", ", inverse = true", z, np.fft.ifftn(z.astype(complex), **options)
    yield "rfft", "", z.real.copy(), np.fft.rfftn(z.real.astype(float), **options)
    yield "irfft", f", length = {shape[-1]}", half, np.fft.irfftn(half.astype(complex), **options)


cases, arguments, types, body = [], [], [], ""
for position, shape in enumerate(shapes):
    norm = ["backward", "ortho", "forward"][position % 3]
    for op, extra, signal, expected in list_cases(shape, norm):
        i, type_ = len(cases), describe(signal, is_dynamic)
        types.append(describe(expected, is_dynamic))
        arguments.append(f"%x{i}: {type_}")
        body += f'%y{i} = vmap.{op} %x{i} {{rank = {len(shape)}, norm = "{norm}"{extra}}}'
        body += f" : ({type_}) -> {types[-1]}\n"
        cases.append((f"{op}{extra} of {shape}", signal, expected))
body += f"return {', '.join(f'%y{i}' for i in range(len(cases)))} : {', '.join(types)}"

with tempfile.TemporaryDirectory() as folder:
    command = ["vmap-run", "-", "--in-axes=0...", *flags]
    for i, (_, signal, _) in enumerate(cases):
        # The last example is the first again, and has to get the same bits.
        np.save(f"{folder}/in{i}.npy", np.concatenate([signal, signal[:1]]))
        command += [f"--input={folder}/in{i}.npy", f"--output={folder}/out{i}.npy"]
    program = f"func.func @f({', '.join(arguments)}) -> ({', '.join(types)}) {{\n{body}\n}}"
    subprocess.run(command, input=program, text=True, check=True)
    for i, (name, _, expected) in enumerate(cases):
        actual = np.load(f"{folder}/out{i}.npy")
        error = np.linalg.norm(actual[:-1] - expected) / np.linalg.norm(expected)
        assert error < 6 * np.finfo(dtype).eps, f"{name} is off by {error}"
        assert actual[-1].tobytes() == actual[0].tobytes(), f"{name} depends on its position"
