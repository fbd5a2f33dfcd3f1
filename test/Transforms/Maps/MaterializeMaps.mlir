// RUN: vmap-opt %s --split-input-file --vmap --verify-diagnostics
// RUN: vmap-opt %s --split-input-file --vmap-to-loops --verify-diagnostics

// expected-error @below {{function @two_limits takes a chunk size or a memory limit, not both}}
func.func @two_limits(%x: f32) attributes {vmap.chunk_size = 2, vmap.memory_limit = 64} {
  return
}

// -----

func.func private @recursive() -> index {
  %i = vmap.axis_index
  %rest = call @recursive() : () -> index
  %sum = arith.addi %i, %rest : index
  return %sum : index
}
func.func @caller(%x: f32) -> index attributes {vmap.axis_size = 2} {
  // expected-error @below {{the recursive function @recursive cannot use the batch of its caller; pass it the index, size or reduction as an argument}}
  %i = call @recursive() : () -> index
  return %i : index
}

// -----

func.func @misnamed(%x: f32) -> index attributes {vmap.axis_name = "models"} {
  // expected-error @below {{no map around this op has the axis name "modles"}}
  %i = vmap.axis_index over "modles"
  return %i : index
}
