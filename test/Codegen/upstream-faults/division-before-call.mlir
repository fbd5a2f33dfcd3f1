// LLVM selects instructions as if a division could not trap, and may put one ahead of the call that
// asserts its divisor.

// RUN: vmap-opt %s --vmap-cpu-pipeline='optimize=false cpu=x86-64-v3' | mlir-translate --mlir-to-llvmir \
// RUN:   | llc -O0 | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM-LABEL: {{^}}remainder.impl:
// UPSTREAM: divq
// UPSTREAM: callq require.impl

// RUN: not vmap-run %s --func=by_zero --optimize=false 2>&1 | FileCheck %s --check-prefix=FAILS
// RUN: not vmap-run %s --func=by_zero 2>&1 | FileCheck %s --check-prefix=FAILS
// FAILS: the divisor is zero

// RUN: vmap-run %s --func=by_four --optimize=false | FileCheck %s
// RUN: vmap-run %s --func=by_four | FileCheck %s
// CHECK: result 0: i64 [3]

func.func private @require(%ok: i1) -> i1 attributes {no_inline} {
  cf.assert %ok, "the divisor is zero"
  return %ok : i1
}

// Returning a tensor keeps the fast instruction selector away, which is not at fault.
func.func private @remainder(%x: i64, %y: i64, %skips: i1) -> (i64, tensor<2xi64>) attributes {no_inline} {
  %zero = arith.constant 0 : i64
  %any = arith.constant dense<[1, 2]> : tensor<2xi64>
  %divisor = arith.select %skips, %x, %y : i64
  %ok = arith.cmpi ne, %divisor, %zero : i64
  %unused = call @require(%ok) : (i1) -> i1
  %rest = arith.remui %x, %divisor : i64
  %result = arith.select %skips, %y, %rest : i64
  return %result, %any : i64, tensor<2xi64>
}

func.func @by_zero() -> i64 {
  %x = arith.constant 7 : i64
  %y = arith.constant 0 : i64
  %false = arith.constant false
  %rest:2 = call @remainder(%x, %y, %false) : (i64, i64, i1) -> (i64, tensor<2xi64>)
  return %rest#0 : i64
}

func.func @by_four() -> i64 {
  %x = arith.constant 7 : i64
  %y = arith.constant 4 : i64
  %false = arith.constant false
  %rest:2 = call @remainder(%x, %y, %false) : (i64, i64, i1) -> (i64, tensor<2xi64>)
  return %rest#0 : i64
}
