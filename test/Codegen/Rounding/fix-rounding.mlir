// RUN: vmap-opt %s --vmap-codegen-set-target=cpu=x86-64-v3 --vmap-codegen-fix-rounding \
// RUN:   | FileCheck %s --implicit-check-not=contract --implicit-check-not=reassoc
// RUN: vmap-opt %s --vmap-codegen-set-target=cpu=x86-64 --vmap-codegen-fix-rounding | not grep math.fma

// CHECK-LABEL: @both_allow
// CHECK: %[[MINUS:.*]] = arith.negf %arg0
// CHECK: math.fma %[[MINUS]], %arg1, %arg2
func.func @both_allow(%a: f32, %b: f32, %c: f32) -> f32 {
  %product = arith.mulf %a, %b fastmath<contract> : f32
  %y = arith.subf %c, %product fastmath<contract> : f32
  return %y : f32
}

// CHECK-LABEL: @one_allows
// CHECK-NEXT: arith.mulf
// CHECK-NEXT: arith.addf {{.*}} fastmath<nnan,ninf>
func.func @one_allows(%a: f32, %b: f32, %c: f32) -> f32 {
  %product = arith.mulf %a, %b : f32
  %y = arith.addf %product, %c fastmath<fast> : f32
  return %y : f32
}

// CHECK-LABEL: @narrow
// CHECK-NEXT: arith.mulf
func.func @narrow(%a: bf16, %b: bf16, %c: bf16) -> bf16 {
  %product = arith.mulf %a, %b fastmath<contract> : bf16
  %y = arith.addf %product, %c fastmath<contract> : bf16
  return %y : bf16
}
