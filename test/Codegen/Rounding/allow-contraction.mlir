// RUN: vmap-opt %s --vmap-codegen-allow-contraction | FileCheck %s

// CHECK: arith.mulf {{.*}} fastmath<nnan,contract>
// CHECK: arith.addf {{.*}} fastmath<contract>
// CHECK: arith.divf %{{[a-z0-9]+}}, %{{[a-z0-9]+}} : f32
func.func @f(%a: f32, %b: f32) -> f32 {
  %product = arith.mulf %a, %b fastmath<nnan> : f32
  %sum = arith.addf %product, %a : f32
  %y = arith.divf %sum, %b : f32
  return %y : f32
}
