// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: vmap-run experts.mlir --in-axes=1,none,none --out-axes=0,1 --dynamic-extent=300 --check \
// RUN:   --explain 2>&1 | FileCheck %s
// RUN: vmap-run experts.mlir --in-axes=0,none,none --axis-size=1 --check
// RUN: vmap-run experts.mlir --in-axes=0,none,none --dynamic-extent=0 --check
// RUN: vmap-run branch.mlir --in-axes=0,0,none --dynamic-extent=77 --check --explain 2>&1 \
// RUN:   | FileCheck %s
// RUN: vmap-opt refused.mlir --split-input-file --verify-diagnostics -o /dev/null \
// RUN:   --vmap-codegen-split --vmap-codegen-select=explain

// CHECK: remark: this map runs in groups
// CHECK-NOT: misses the tuned kernel

//--- experts.mlir
// The key is computed, and a value from before it is used afterwards.
func.func @f(%x: tensor<64xf32>, %router: tensor<5x64xf32>, %experts: tensor<5x64x80xf32>)
    -> (index, tensor<80xf32>) {
  %hidden = vmap.relu %x : (tensor<64xf32>) -> tensor<64xf32>
  %scores = vmap.dense %x, %router : (tensor<64xf32>, tensor<5x64xf32>) -> tensor<5xf32>
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c0 = arith.constant 0 : index
  %key = scf.for %i = %c1 to %c5 step %c1 iter_args(%best = %c0) -> index {
    %own = tensor.extract %scores[%i] : tensor<5xf32>
    %other = tensor.extract %scores[%best] : tensor<5xf32>
    %wins = arith.cmpf ogt, %own, %other : f32
    %next = arith.select %wins, %i, %best : index
    scf.yield %next : index
  }
  %w = tensor.extract_slice %experts[%key, 0, 0] [1, 64, 80] [1, 1, 1]
      : tensor<5x64x80xf32> to tensor<64x80xf32>
  %y = vmap.matmul %hidden, %w : (tensor<64xf32>, tensor<64x80xf32>) -> tensor<80xf32>
  return %key, %y : index, tensor<80xf32>
}

//--- branch.mlir
func.func @f(%x: tensor<128xf32>, %flag: i1, %w: tensor<128x128xf32>) -> tensor<128xf32> {
  %y = scf.if %flag -> tensor<128xf32> {
    %product = vmap.matmul %x, %w : (tensor<128xf32>, tensor<128x128xf32>) -> tensor<128xf32>
    scf.yield %product : tensor<128xf32>
  } else {
    scf.yield %x : tensor<128xf32>
  }
  return %y : tensor<128xf32>
}

//--- refused.mlir
// expected-error @below {{this map cannot run as #vmap.schedule<groups>}}
// expected-note @below {{no branch or slice chooses the weights of a large product}}
func.func @no_fork(%x: f32) -> f32
    attributes {vmap.axis_size = 9, vmap.schedule = #vmap.schedule<groups>} {
  %y = arith.negf %x : f32
  return %y : f32
}

// -----

// expected-error @below {{this map cannot run as #vmap.schedule<groups>}}
// expected-note @below {{it has a batch reduction}}
func.func @reduces(%x: tensor<64xf32>, %key: index, %all: tensor<2x64x64xf32>) -> tensor<64xf32>
    attributes {vmap.in_axes = #vmap.axes<0, 0, none>, vmap.out_axes = #vmap.axes<none>,
                vmap.schedule = #vmap.schedule<groups>} {
  %w = tensor.extract_slice %all[%key, 0, 0] [1, 64, 64] [1, 1, 1]
      : tensor<2x64x64xf32> to tensor<64x64xf32>
  %y = vmap.matmul %x, %w : (tensor<64xf32>, tensor<64x64xf32>) -> tensor<64xf32>
  %sum = vmap.batch_reduce sum %y : tensor<64xf32>
  return %sum : tensor<64xf32>
}

// -----

// expected-error @below {{this map cannot run as #vmap.schedule<groups>}}
// expected-note @below {{tensor<?x64xf32> cannot be set aside}}
func.func @dynamic(%x: tensor<?x64xf32>, %key: index, %all: tensor<2x64x64xf32>) -> tensor<?x64xf32>
    attributes {vmap.in_axes = #vmap.axes<0, 0, none>, vmap.schedule = #vmap.schedule<groups>} {
  %w = tensor.extract_slice %all[%key, 0, 0] [1, 64, 64] [1, 1, 1]
      : tensor<2x64x64xf32> to tensor<64x64xf32>
  %y = vmap.matmul %x, %w : (tensor<?x64xf32>, tensor<64x64xf32>) -> tensor<?x64xf32>
  return %y : tensor<?x64xf32>
}
