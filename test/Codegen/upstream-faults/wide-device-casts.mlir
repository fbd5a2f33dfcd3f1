// LLVM has no PTX for a cast between a float and an integer of more than 64 bits.

// RUN: echo 'define i128 @f(float %%x) { %%y = fptosi float %%x to i128 ret i128 %%y }' \
// RUN:   | not --crash llc -mtriple=nvptx64 2>&1 | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: unsupported library call operation

// RUN: vmap-opt %s --vmap-gpu-pipeline | FileCheck %s --check-prefix=PTX
// PTX: .entry

// Each integer lies next to a tie of f32, on a side that its leading 64 bits do not show.
// RUN: %emulator vmap-run %s --target=cuda --emulate --check
func.func @f(%x: f64) -> i64 attributes {vmap.in_axes = #vmap.axes<0>} {
  %tie = arith.constant 0x4630000010000000 : f64 // 2^100 + 2^76
  %signed = math.copysign %tie, %x : f64
  %whole = arith.fptosi %signed : f64 to i128
  %one = arith.constant 1 : i128
  %shift = arith.constant 70 : i128
  %odd = arith.ori %whole, %one : i128
  %rounded = arith.sitofp %odd : i128 to f32
  %back = arith.fptosi %rounded : f32 to i128
  %high = arith.shrsi %back, %shift : i128
  %y = arith.trunci %high : i128 to i64
  return %y : i64
}
