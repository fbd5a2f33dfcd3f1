// RUN: vmap-opt %s --vmap-codegen-lower-to-calls --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @assertion
// CHECK: scf.if %arg0 {
// CHECK-NEXT: } else {
// CHECK: llvm.call @vmapFail
func.func @assertion(%is_right: i1) {
  cf.assert %is_right, "wrong"
  return
}

// CHECK-LABEL: @wide
// CHECK: llvm.call @expl
func.func @wide(%x: f80) -> f80 {
  %y = math.exp %x : f80
  return %y : f80
}

// -----

func.func private @vmapFail()

func.func @taken_name(%is_right: i1) {
  // expected-error @below {{needs the name 'vmapFail', which the module declares}}
  cf.assert %is_right, "wrong"
  return
}
