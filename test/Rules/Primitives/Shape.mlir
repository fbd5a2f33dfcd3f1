// RUN: vmap-opt %s --vmap --verify-diagnostics | FileCheck %s

!rank62 = tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>
!rank63 = tensor<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xf32>

// The batched slice has a term for each axis.
// CHECK-LABEL: @rank62
// CHECK-NEXT: vmap.strided_slice %arg0
func.func @rank62(%x: !rank62) -> !rank62 attributes {vmap.axis_size = 2} {
  %y = vmap.strided_slice %x {begin = array<i64: 0>, end = array<i64: 1>, strides = array<i64: 1>}
      : (!rank62) -> !rank62
  return %y : !rank62
}

// CHECK-LABEL: @rank63
// CHECK: scf.for
func.func @rank63(%x: !rank63) -> !rank63 attributes {vmap.axis_size = 2} {
  // expected-remark @below {{its masks have no bit left for the batch axis}}
  %y = vmap.strided_slice %x {begin = array<i64: 0>, end = array<i64: 1>, strides = array<i64: 1>}
      : (!rank63) -> !rank63
  return %y : !rank63
}
