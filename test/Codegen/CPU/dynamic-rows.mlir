// Vectors go across the ends of rows only where those lie end to end in every operand.

// RUN: vmap-run %s --in-axes=0,0 --dynamic-extent=5 --check
// RUN: vmap-run %s --in-axes=0,0 --dynamic-extent=17 --check --prefer=whole
// RUN: vmap-run %s --in-axes=0,none --dynamic-extent=5 --check
// RUN: vmap-run %s --in-axes=0,none --dynamic-extent=3 --check
// RUN: vmap-run %s --in-axes=0,none --dynamic-extent=15 --check
// RUN: vmap-run %s --in-axes=1,0 --out-axes=0,1 --dynamic-extent=9 --check

func.func @f(%x: tensor<?x?xf32>, %y: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %product = arith.mulf %x, %y : tensor<?x?xf32>
  %rows = tensor.dim %x, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %x, %c1 : tensor<?x?xf32>
  %fewer = arith.subi %columns, %c1 : index
  %part = tensor.extract_slice %x[0, 1] [%rows, %fewer] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %negated = arith.negf %part : tensor<?x?xf32>
  return %product, %negated : tensor<?x?xf32>, tensor<?x?xf32>
}
