// RUN: vmap-opt %s --convert-elementwise-to-linalg --vmap-codegen-fuse | FileCheck %s
// RUN: vmap-run %s --func=in_place --in-axes=0 --dynamic-extent=37 --check --prefer=examples
// RUN: vmap-run %s --func=shifted --in-axes=0 --dynamic-extent=5 --check --prefer=examples
// RUN: vmap-run %s --func=distances --in-axes=0,0 --dynamic-extent=3 --check
// RUN: vmap-run %s --func=transposed_product --in-axes=0,0 --dynamic-extent=3 --check
// RUN: vmap-run %s --func=thin_product --in-axes=0,none --dynamic-extent=3 --check
// RUN: vmap-run %s --func=web --in-axes=0 --dynamic-extent=19 --check

// CHECK-LABEL: func @in_place
// CHECK: iter_args(%[[OLD:[a-z0-9]+]] =
// CHECK: linalg.generic {{.*}} outs(%[[OLD]] :
func.func @in_place(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %y = scf.for %i = %c0 to %c9 step %c1 iter_args(%old = %x) -> tensor<?xf32> {
    %bent = math.sin %old : tensor<?xf32>
    %new = arith.addf %bent, %x : tensor<?xf32>
    scf.yield %new : tensor<?xf32>
  }
  return %y : tensor<?xf32>
}

// An element is still read after its neighbour has been computed.
// CHECK-LABEL: func @shifted
// CHECK: iter_args(%[[OLD:[a-z0-9]+]] =
// CHECK: linalg.copy {{.*}} outs(%[[OLD]] :
func.func @shifted(%x: tensor<40xf32>) -> tensor<40xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %y = scf.for %i = %c0 to %c9 step %c1 iter_args(%old = %x) -> tensor<40xf32> {
    %empty = tensor.empty() : tensor<40xf32>
    %new = linalg.generic {
        indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
        iterator_types = ["parallel"]}
        ins(%old : tensor<40xf32>) outs(%empty : tensor<40xf32>) {
    ^bb0(%own: f32, %unused: f32):
      %at = linalg.index 0 : index
      %half = arith.shrui %at, %c1 : index
      %other = tensor.extract %old[%half] : tensor<40xf32>
      %gap = arith.subf %own, %other : f32
      linalg.yield %gap : f32
    } -> tensor<40xf32>
    scf.yield %new : tensor<40xf32>
  }
  return %y : tensor<40xf32>
}

// CHECK-LABEL: func @distances
// CHECK: linalg.transpose {{.*}} tensor<3x12xf32>
// CHECK: linalg.generic {{.*}} tensor<100x3xf32>, tensor<3x12xf32>
func.func @distances(%x: tensor<100x3xf32>, %y: tensor<12x3xf32>) -> tensor<100x12xf32> {
  %zeros = arith.constant dense<0.0> : tensor<100x12xf32>
  %d = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>,
                       affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %y : tensor<100x3xf32>, tensor<12x3xf32>) outs(%zeros : tensor<100x12xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %gap = arith.subf %a, %b : f32
    %size = math.absf %gap : f32
    %next = arith.addf %sum, %size : f32
    linalg.yield %next : f32
  } -> tensor<100x12xf32>
  return %d : tensor<100x12xf32>
}

// Each value has two uses, and is computed once.
// CHECK-LABEL: func @web
// CHECK: linalg.generic
// CHECK-COUNT-3: arith.muli
// CHECK-NOT: arith.muli
// CHECK-NOT: linalg.generic
func.func @web(%x: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %a = arith.muli %x, %x : tensor<?xi32>
  %b = arith.xori %a, %x : tensor<?xi32>
  %c = arith.muli %a, %b : tensor<?xi32>
  %d = arith.xori %c, %b : tensor<?xi32>
  %e = arith.muli %c, %d : tensor<?xi32>
  return %b, %e : tensor<?xi32>, tensor<?xi32>
}

// CHECK-LABEL: func @transposed_product
// CHECK: linalg.generic {{.*}} outs(%{{.*}} : tensor<48x40xf32>)
// CHECK-NOT: linalg.generic
// CHECK: return
func.func @transposed_product(%a: tensor<40x10xf32>, %b: tensor<10x48xf32>) -> tensor<48x40xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<40x48xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<40x48xf32>) -> tensor<40x48xf32>
  %p = linalg.matmul ins(%a, %b : tensor<40x10xf32>, tensor<10x48xf32>)
      outs(%zeros : tensor<40x48xf32>) -> tensor<40x48xf32>
  %other = tensor.empty() : tensor<48x40xf32>
  %t = linalg.transpose ins(%p : tensor<40x48xf32>) outs(%other : tensor<48x40xf32>)
      permutation = [1, 0]
  return %t : tensor<48x40xf32>
}

// CHECK-LABEL: func @thin_product
// CHECK: linalg.transpose ins(%arg1 : tensor<64x3xf32>)
func.func @thin_product(%x: tensor<100x64xf32>, %w: tensor<64x3xf32>) -> tensor<100x3xf32> {
  %zeros = arith.constant dense<0.0> : tensor<100x3xf32>
  %y = linalg.matmul ins(%x, %w : tensor<100x64xf32>, tensor<64x3xf32>)
      outs(%zeros : tensor<100x3xf32>) -> tensor<100x3xf32>
  return %y : tensor<100x3xf32>
}

// The table is the same in every round, so it is transposed once.
// CHECK-LABEL: @before_the_loop
// CHECK: linalg.transpose
// CHECK: scf.for
// CHECK-NOT: linalg.transpose
func.func @before_the_loop(%table: tensor<999x8xf32>, %start: tensor<999xf32>, %n: index) -> tensor<999xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%old = %start) -> tensor<999xf32> {
    %new = linalg.reduce { arith.addf } ins(%table : tensor<999x8xf32>) outs(%old : tensor<999xf32>) dimensions = [1]
    scf.yield %new : tensor<999xf32>
  }
  return %y : tensor<999xf32>
}
