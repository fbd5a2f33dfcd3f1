// RUN: vmap-opt %s --split-input-file --vmap --verify-diagnostics

func.func @unknown_size(%x: tensor<9xf32>, %n: index) -> tensor<f32>
    attributes {vmap.memory_limit = 1024} {
  // expected-warning @below {{the size of this result is not known in advance, so the memory limit is kept by running one example at a time; set a chunk size instead}}
  // expected-remark @below {{runs in a loop over the batch}}
  %head = tensor.extract_slice %x[0] [%n] [1] : tensor<9xf32> to tensor<?xf32>
  %sum = vmap.reduce %head : (tensor<?xf32>) -> tensor<f32>
  return %sum : tensor<f32>
}
