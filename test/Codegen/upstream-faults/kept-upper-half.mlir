// When it has cut a minimum to 32 bits and widened it again, the x86 selector may take the upper
// half of the register for zero although nothing has cleared it.

// RUN: mlir-opt %s --convert-to-llvm | mlir-translate --mlir-to-llvmir \
// RUN:   | llc -O2 -mtriple=x86_64 -stop-after=finalize-isel | FileCheck %s
// CHECK: %[[LOW:[0-9]+]]:gr32 = COPY %{{[0-9]+}}.sub_32bit
// CHECK-NEXT: SUBREG_TO_REG 0, killed %[[LOW]]

func.func @position(%key: i64, %table: memref<2xi32>) -> i32 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %half = arith.constant 32 : i64
  %first = arith.shli %key, %half : i64
  %second = arith.ori %first, %one : i64
  %0 = arith.minsi %zero, %second : i64
  %1 = arith.minsi %0, %first : i64
  %least = arith.minsi %0, %1 : i64
  %low = arith.trunci %least : i64 to i32
  %position = arith.index_cast %low : i32 to index
  %element = memref.load %table[%position] : memref<2xi32>
  return %element : i32
}
