"""A maximum that shares the pass of JAX's argmax keeps its NaN, and the sign of its zero."""

import itertools
import subprocess
import tempfile

import numpy as np

SOURCE = """
func.func @f(%x: tensor<4xf32>) -> (tensor<f32>, tensor<i32>) {{
  %start = stablehlo.constant dense<{start}> : tensor<f32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %iota = stablehlo.iota dim = 0 : tensor<4xi32>
  %value = stablehlo.reduce(%x init: %start) applies stablehlo.{name} across dimensions = [0]
      : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  %found:2 = stablehlo.reduce(%x init: %start), (%iota init: %zero) across dimensions = [0]
      : (tensor<4xf32>, tensor<4xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
   reducer(%a: tensor<f32>, %b: tensor<f32>) (%i: tensor<i32>, %j: tensor<i32>) {{
    %0 = stablehlo.compare {order}, %a, %b, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %1 = stablehlo.compare NE, %a, %a, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %2 = stablehlo.or %0, %1 : tensor<i1>
    %3 = stablehlo.compare EQ, %a, %b, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %4 = stablehlo.compare LT, %i, %j, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %5 = stablehlo.and %3, %4 : tensor<i1>
    %6 = stablehlo.or %2, %5 : tensor<i1>
    %7 = stablehlo.select %2, %a, %b : tensor<i1>, tensor<f32>
    %8 = stablehlo.select %6, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %7, %8 : tensor<f32>, tensor<i32>
  }}
  return %value, %found#1 : tensor<f32>, tensor<i32>
}}"""
EDGES = [0.0, -0.0, 1.0, -2.0, np.inf, -np.inf, np.nan, -np.nan]
ROWS = np.float32(list(itertools.product(EDGES, repeat=4)))


def run(command, source):
    return subprocess.run(command, input=source, text=True, capture_output=True, check=True)


def check(name, order, start, search, folder):
    source = SOURCE.format(name=name, order=order, start=start)
    flags = ["--vmap-mark=in-axes=0", "--vmap-cpu-pipeline=prefer=chunks"]
    fused = run(["vmap-opt", *flags, "--mlir-print-ir-after=vmap-codegen-fuse"], source).stderr
    assert "math.copysign" in fused and f"arith.{name}f" not in fused

    positions = search(ROWS, axis=1)
    expected = ROWS[np.arange(len(ROWS)), positions]
    is_negative = (np.all if name == "maximum" else np.any)(np.signbit(ROWS), axis=1)
    np.save(f"{folder}/x.npy", ROWS)
    files = [f"--input={folder}/x.npy", f"--output={folder}/y.npy", f"--output={folder}/i.npy"]
    run(["vmap-run", "-", "--in-axes=0", "--prefer=chunks", *files], source)
    values = np.load(f"{folder}/y.npy")
    np.testing.assert_array_equal(np.load(f"{folder}/i.npy"), positions)
    np.testing.assert_array_equal(values, expected)
    np.testing.assert_array_equal(np.signbit(values)[values == 0], is_negative[values == 0])


with tempfile.TemporaryDirectory() as folder:
    check("maximum", "GT", "0xFF800000", np.argmax, folder)
    check("minimum", "LT", "0x7F800000", np.argmin, folder)
