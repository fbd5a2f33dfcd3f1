// RUN: not vmap-run %s --func=wide --target=cuda --emulate 2>&1 | FileCheck %s --check-prefix=WIDE
// WIDE: error: 'arith.extf' op gives 'f80', which a GPU does not have
func.func @wide(%x: f64) -> f64 attributes {vmap.in_axes = #vmap.axes<0>} {
  %wide = arith.extf %x : f64 to f80
  %square = arith.mulf %wide, %wide : f80
  %y = arith.truncf %square : f80 to f64
  return %y : f64
}

// Of the math functions, only the remainder comes from the toolkit.
// RUN: rm -rf %t && mkdir -p %t/nvvm/libdevice
// RUN: echo | llvm-as -o %t/nvvm/libdevice/libdevice.10.bc
// RUN: env CUDA_ROOT=%t vmap-compile %s --func=exp --target=cuda -o %t/exp.so
// RUN: not env CUDA_ROOT=%t vmap-compile %s --func=remainder --target=cuda -o %t/remainder.so 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TOOLKIT
// TOOLKIT: error: the kernels' arithmetic needs libdevice from the CUDA toolkit
func.func @exp(%x: f32) -> f32 attributes {vmap.in_axes = #vmap.axes<0>} {
  %y = math.exp %x : f32
  return %y : f32
}

func.func @remainder(%x: f32, %y: f32) -> f32 attributes {vmap.in_axes = #vmap.axes<0>} {
  %rest = arith.remf %x, %y : f32
  return %rest : f32
}
