#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
#csc = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>
#dcsr = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed, j : compressed)}>
#coo = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>
#unordered = #sparse_tensor.encoding<{
  map = (i, j) -> (i : compressed(nonunique, nonordered), j : singleton(nonordered))}>
#blocks = #sparse_tensor.encoding<{
  map = (i, j) -> (i floordiv 2 : dense, j floordiv 2 : compressed, i mod 2 : dense, j mod 2 : dense)}>
#narrow = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed),
                                   posWidth = 8, crdWidth = 8}>
#vector = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>

!m = tensor<6x8xf32>
!x = tensor<8xf32>
!y = tensor<6xf32>
!list = tensor<?xindex>

// The vector %y is still there after each product.
func.func @formats(%a: !m, %x: !x, %y: !y) -> (!y, !y, !y, !y, !y, !y) {
  %a0 = sparse_tensor.convert %a : !m to tensor<6x8xf32, #csr>
  %a1 = sparse_tensor.convert %a0 : tensor<6x8xf32, #csr> to tensor<6x8xf32, #csc>
  %a2 = sparse_tensor.convert %a : !m to tensor<6x8xf32, #dcsr>
  %a3 = sparse_tensor.convert %a : !m to tensor<6x8xf32, #coo>
  %a4 = sparse_tensor.convert %a : !m to tensor<6x8xf32, #blocks>
  %y0 = linalg.matvec ins(%a0, %x : tensor<6x8xf32, #csr>, !x) outs(%y : !y) -> !y
  %y1 = linalg.matvec ins(%a1, %x : tensor<6x8xf32, #csc>, !x) outs(%y : !y) -> !y
  %y2 = linalg.matvec ins(%a2, %x : tensor<6x8xf32, #dcsr>, !x) outs(%y : !y) -> !y
  %y3 = linalg.matvec ins(%a3, %x : tensor<6x8xf32, #coo>, !x) outs(%y : !y) -> !y
  %y4 = linalg.matvec ins(%a4, %x : tensor<6x8xf32, #blocks>, !x) outs(%y : !y) -> !y
  return %y0, %y1, %y2, %y3, %y4, %y : !y, !y, !y, !y, !y, !y
}

// Both sparse results start from one empty tensor.
func.func @sparse_results(%a: tensor<6x6xf32>, %b: tensor<6x6xf32>)
    -> (tensor<6x6xf32>, tensor<6x6xf32>, index) {
  %sa = sparse_tensor.convert %a : tensor<6x6xf32> to tensor<6x6xf32, #csr>
  %sb = sparse_tensor.convert %b : tensor<6x6xf32> to tensor<6x6xf32, #csr>
  %empty = tensor.empty() : tensor<6x6xf32, #csr>
  %product = linalg.matmul ins(%sa, %sb : tensor<6x6xf32, #csr>, tensor<6x6xf32, #csr>)
      outs(%empty : tensor<6x6xf32, #csr>) -> tensor<6x6xf32, #csr>
  %sum = linalg.add ins(%sa, %sb : tensor<6x6xf32, #csr>, tensor<6x6xf32, #csr>)
      outs(%empty : tensor<6x6xf32, #csr>) -> tensor<6x6xf32, #csr>
  %count = sparse_tensor.number_of_entries %sum : tensor<6x6xf32, #csr>
  %dense_product = sparse_tensor.convert %product : tensor<6x6xf32, #csr> to tensor<6x6xf32>
  %dense_sum = sparse_tensor.convert %sum : tensor<6x6xf32, #csr> to tensor<6x6xf32>
  return %dense_product, %dense_sum, %count : tensor<6x6xf32>, tensor<6x6xf32>, index
}

// An update in place leaves its operand alone.
func.func @doubled(%a: !m) -> (!m, !m) {
  %sparse = sparse_tensor.convert %a : !m to tensor<6x8xf32, #csr>
  %two = arith.constant 2.0 : f32
  %twice = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
                           iterator_types = ["parallel", "parallel"]}
      outs(%sparse : tensor<6x8xf32, #csr>) {
  ^bb0(%element: f32):
    %scaled = arith.mulf %element, %two : f32
    linalg.yield %scaled : f32
  } -> tensor<6x8xf32, #csr>
  %old = sparse_tensor.convert %sparse : tensor<6x8xf32, #csr> to !m
  %new = sparse_tensor.convert %twice : tensor<6x8xf32, #csr> to !m
  return %old, %new : !m, !m
}

func.func private @step(%a: tensor<?x?xf64, #csr>, %x: tensor<?xf64>) -> tensor<?xf64> {
  %y = linalg.matvec ins(%a, %x : tensor<?x?xf64, #csr>, tensor<?xf64>)
      outs(%x : tensor<?xf64>) -> tensor<?xf64>
  return %y : tensor<?xf64>
}

func.func @iterated(%a: tensor<?x?xf64>, %x: tensor<?xf64>, %steps: index) -> tensor<?xf64> {
  %sparse = sparse_tensor.convert %a : tensor<?x?xf64> to tensor<?x?xf64, #csr>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %steps step %c1 iter_args(%now = %x) -> tensor<?xf64> {
    %next = func.call @step(%sparse, %now) : (tensor<?x?xf64, #csr>, tensor<?xf64>) -> tensor<?xf64>
    scf.yield %next : tensor<?xf64>
  }
  return %last : tensor<?xf64>
}

func.func @half(%a: tensor<6x8xf16>, %b: tensor<3x6xf16>) -> tensor<3x8xf16> {
  %sparse = sparse_tensor.convert %a : tensor<6x8xf16> to tensor<6x8xf16, #csr>
  %zeros = arith.constant dense<0.0> : tensor<3x8xf16>
  %y = linalg.matmul ins(%b, %sparse : tensor<3x6xf16>, tensor<6x8xf16, #csr>)
      outs(%zeros : tensor<3x8xf16>) -> tensor<3x8xf16>
  return %y : tensor<3x8xf16>
}

func.func @assembled(%positions: !list, %columns: !list, %values: tensor<?xf32>, %x: tensor<3xf32>)
    -> tensor<2xf32> {
  %a = sparse_tensor.assemble (%positions, %columns), %values
      : (!list, !list), tensor<?xf32> to tensor<2x3xf32, #csr>
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %y = linalg.matvec ins(%a, %x : tensor<2x3xf32, #csr>, tensor<3xf32>)
      outs(%zeros : tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// A sum with a dense matrix walks both together.
func.func @merged(%positions: tensor<2xindex>, %indices: tensor<?x2xindex>, %values: tensor<?xf32>,
    %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = sparse_tensor.assemble (%positions, %indices), %values
      : (tensor<2xindex>, tensor<?x2xindex>), tensor<?xf32> to tensor<2x3xf32, #unordered>
  %sum = linalg.add ins(%a, %b : tensor<2x3xf32, #unordered>, tensor<2x3xf32>)
      outs(%b : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %sum : tensor<2x3xf32>
}

func.func @inserted(%i: index, %j: index) -> tensor<4xf32> {
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : tensor<4xf32, #vector>
  %first = tensor.insert %one into %empty[%i] : tensor<4xf32, #vector>
  %second = tensor.insert %one into %first[%j] : tensor<4xf32, #vector>
  %built = sparse_tensor.load %second hasInserts : tensor<4xf32, #vector>
  %dense = sparse_tensor.convert %built : tensor<4xf32, #vector> to tensor<4xf32>
  return %dense : tensor<4xf32>
}

func.func @packed(%a: tensor<?x?xf32>) -> (tensor<4xi8>, tensor<4xf32>) {
  %sparse = sparse_tensor.convert %a : tensor<?x?xf32> to tensor<?x?xf32, #narrow>
  %room = arith.constant dense<0> : tensor<4xi8>
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %positions, %columns, %values, %lengths:3 = sparse_tensor.disassemble %sparse
      : tensor<?x?xf32, #narrow>
      out_lvls(%room, %room : tensor<4xi8>, tensor<4xi8>) out_vals(%zeros : tensor<4xf32>)
      -> (tensor<4xi8>, tensor<4xi8>), tensor<4xf32>, (index, index), index
  return %columns, %values : tensor<4xi8>, tensor<4xf32>
}

func.func @too_large(%positions: !list, %columns: !list, %values: tensor<?xf32>) -> index {
  %a = sparse_tensor.assemble (%positions, %columns), %values : (!list, !list), tensor<?xf32>
      to tensor<4294967296x4294967296x2xf32, #sparse_tensor.encoding<{
           map = (i, j, k) -> (i : dense, j : dense, k : compressed)}>>
  %count = sparse_tensor.number_of_entries %a
      : tensor<4294967296x4294967296x2xf32, #sparse_tensor.encoding<{
          map = (i, j, k) -> (i : dense, j : dense, k : compressed)}>>
  return %count : index
}

// The product is summed in f32, into a sparse tensor of that type.
func.func @chosen(%a: tensor<6x6xf16>, %squares: i1) -> tensor<6x6xf16> {
  %sparse = sparse_tensor.convert %a : tensor<6x6xf16> to tensor<6x6xf16, #csr>
  %empty = tensor.empty() : tensor<6x6xf16, #csr>
  %square = linalg.matmul ins(%sparse, %sparse : tensor<6x6xf16, #csr>, tensor<6x6xf16, #csr>)
      outs(%empty : tensor<6x6xf16, #csr>) -> tensor<6x6xf16, #csr>
  %chosen = arith.select %squares, %square, %sparse : tensor<6x6xf16, #csr>
  %dense = sparse_tensor.convert %chosen : tensor<6x6xf16, #csr> to tensor<6x6xf16>
  return %dense : tensor<6x6xf16>
}

func.func @sorted(%positions: tensor<2xindex>, %indices: tensor<?x2xindex>, %values: tensor<?xf32>)
    -> index {
  %a = sparse_tensor.assemble (%positions, %indices), %values
      : (tensor<2xindex>, tensor<?x2xindex>), tensor<?xf32> to tensor<2x3xf32, #unordered>
  %sorted = sparse_tensor.convert %a : tensor<2x3xf32, #unordered> to tensor<2x3xf32, #coo>
  %count = sparse_tensor.number_of_entries %sorted : tensor<2x3xf32, #coo>
  return %count : index
}
