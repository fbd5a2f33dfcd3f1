// Upstream finds the size of an expanded axis by dividing, so a group can have only one dynamic
// size.

// RUN: not --crash vmap-opt %s --one-shot-bufferize --expand-strided-metadata

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 2x4xf32
func.func @f(%x: tensor<?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %rows = arith.divui %n, %c4 : index
  %columns = arith.divui %n, %rows : index
  %y = tensor.expand_shape %x [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}
