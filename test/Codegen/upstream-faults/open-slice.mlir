// Upstream returns a slice whose rows lie apart as if it were dense, by a cast.

// RUN: vmap-opt %s --vmap \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: %[[DENSE:.*]] = memref.cast %{{.*}} : memref<3x?x100xf32, strided<[?, 100, 1]>> to memref<3x?x100xf32>
// UPSTREAM-NEXT: return %[[DENSE]]

// A device's results are copied as one block.
// RUN: vmap-run %s --check
// RUN: %emulator vmap-run %s --check --target=cuda --emulate
func.func @open_slice(%x: tensor<?x100xf32>, %like: tensor<?xf32>) -> tensor<?x100xf32>
    attributes {vmap.in_axes = #vmap.axes<0, none>, vmap.axis_size = 3} {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %like, %c0 : tensor<?xf32>
  %twice = tensor.concat dim(0) %x, %x : (tensor<?x100xf32>, tensor<?x100xf32>) -> tensor<?x100xf32>
  %y = tensor.extract_slice %twice[0, 0] [%rows, 100] [1, 1] : tensor<?x100xf32> to tensor<?x100xf32>
  return %y : tensor<?x100xf32>
}
