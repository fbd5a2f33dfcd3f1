// Upstream leaves the flags of arith on LLVM's casts, where a tool without that dialect cannot read
// them.

// RUN: vmap-opt %s --convert-arith-to-llvm | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: llvm.fpext {{.*}}#arith.fastmath<

// RUN: vmap-opt %s --vmap-cpu-pipeline | FileCheck %s
// CHECK: llvm.fpext %{{[a-z0-9]+}} : f32 to f64
func.func @f(%x: f32) -> f64 {
  %y = arith.extf %x fastmath<contract,nnan> : f32 to f64
  return %y : f64
}
