"""long.py NAME: prints a program that is too long for LLVM to take as one function."""

import sys

ROW = "tensor<100xf32>"


def layers():
    print(f"func.func @f(%v0: {ROW}, %w: tensor<100x100xf32>) -> {ROW} {{")
    for i in range(20):
        print(f"%p{i} = vmap.matmul %v{i}, %w : ({ROW}, tensor<100x100xf32>) -> {ROW}")
        print(f"%v{i + 1} = vmap.softmax %p{i} : ({ROW}) -> {ROW}")
    print(f"return %v20 : {ROW} }}")


def scalars():
    """Each value is used again much later."""
    print("func.func @f(%v0: f32, %w: f32) -> f32 {")
    for i in range(1000):
        print(f"%s{i} = arith.subf %v{i}, %v{max(i - 150, 0) if i % 10 == 0 else 0} : f32")
        print(f"%t{i} = math.absf %s{i} : f32")
        print(f"%v{i + 1} = arith.mulf %t{i}, %w : f32")
    print("return %v1000 : f32 }")


def arguments():
    names = [f"%a{i}" for i in range(150)]
    types = ", ".join([ROW] * len(names))
    print(f"func.func @f({', '.join(f'{name}: {ROW}' for name in names)}) -> ({types}) {{")
    for i, name in enumerate(names):
        print(f"{name}_next = arith.subf {name}, {names[i - 1]} : {ROW}")
    print(f"return {', '.join(f'{name}_next' for name in names)} : {types} }}")


def branches():
    print(f"func.func @f(%v0: {ROW}, %c: i1) -> {ROW} {{")
    for i in range(20):
        print(f"%v{i + 1} = scf.if %c -> {ROW} {{ scf.yield %v{i} : {ROW} }} else {{")
        print(f"%empty = tensor.empty() : {ROW}")
        print(f"%y = linalg.exp ins(%v{i} : {ROW}) outs(%empty : {ROW}) -> {ROW}")
        print(f"scf.yield %y : {ROW} }}")
    print(f"return %v20 : {ROW} }}")


def nest():
    """Each loop runs once, or not at all."""
    print("func.func @f(%x: f32, %runs: i1) -> f32 {")
    print("%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index")
    print("%n = arith.index_castui %runs : i1 to index")
    for i in range(40):
        print(f"%r{i} = scf.for %i{i} = %c0 to %n step %c1 iter_args(%a{i} = %x) -> f32 {{")
    print("%r40 = math.tanh %x : f32")
    for i in reversed(range(40)):
        print(f"%s{i} = arith.addf %a{i}, %r{i + 1} : f32\nscf.yield %s{i} : f32 }}")
    print("return %r0 : f32 }")


def functions():
    print("func.func @f(%v0: f32) -> f32 {")
    for i in range(300):
        print(f"%v{i + 1} = math.cos %v{i} : f32")
    print("return %v300 : f32 }")


def switch():
    print("func.func @f(%x: tensor<8xf32>, %key: i8) -> tensor<8xf32> {")
    print("%n = arith.index_castui %key : i8 to index")
    print("%y = scf.index_switch %n -> tensor<8xf32>")
    for i in range(41):
        print(f"case {i} {{" if i < 40 else "default {")
        print(f"%k = arith.constant dense<{i + 2}.0> : tensor<8xf32>")
        print("%p = arith.mulf %x, %k : tensor<8xf32>\nscf.yield %p : tensor<8xf32> }")
    print("return %y : tensor<8xf32> }")


globals()[sys.argv[1]]()
