// The x86 selector turns a select between a load and a store into a store with a mask, even for
// a processor on which that is many times as slow.

// RUN: mlir-opt %s --convert-to-llvm | mlir-translate --mlir-to-llvmir \
// RUN:   | llc -O2 -mtriple=x86_64 -mcpu=znver3 | FileCheck %s
// CHECK: vmaskmovps

func.func @replace(%address: !llvm.ptr, %new: vector<8xf32>) {
  %old = llvm.load %address : !llvm.ptr -> vector<8xf32>
  %is_less = arith.cmpf ult, %old, %old : vector<8xf32>
  %chosen = arith.select %is_less, %new, %old : vector<8xi1>, vector<8xf32>
  llvm.store %chosen, %address : vector<8xf32>, !llvm.ptr
  return
}
