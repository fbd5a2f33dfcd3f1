// RUN: vmap-opt %s --vmap-codegen-check-lowered --split-input-file --verify-diagnostics

llvm.func @lowered() {
  llvm.return
}

// -----

// Only the first of a kind is reported.
llvm.func @left(%x: f32) -> f32 {
  // expected-error @below {{'math.exp' op has no lowering to LLVM with the type '(f32) -> f32'}}
  %once = math.exp %x : f32
  %twice = math.exp %once : f32
  llvm.return %twice : f32
}
