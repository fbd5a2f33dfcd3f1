// --in-axes=1,0,none --out-axes=0,none,none,none
func.func @gather(%x: tensor<3xf32>, %k: i16, %w: tensor<2xf32>)
    -> (tensor<?xf32>, tensor<?x3xf32>, tensor<?xi16>, tensor<?x2xf32>) {
  %y = math.tanh %x : tensor<3xf32>
  %ys = vmap.all_gather %y : tensor<3xf32> -> tensor<?x3xf32>
  %dots = vmap.matmul %ys, %x : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<?xf32>
  %xs = vmap.all_gather %x : tensor<3xf32> -> tensor<?x3xf32>
  %ks = vmap.all_gather %k : i16 -> tensor<?xi16>
  %ws = vmap.all_gather %w : tensor<2xf32> -> tensor<?x2xf32>
  return %dots, %xs, %ks, %ws : tensor<?xf32>, tensor<?x3xf32>, tensor<?xi16>, tensor<?x2xf32>
}

// Values go round a ring, in a loop and from a helper. The second carry starts out shared.
// --in-axes=0
func.func @ring(%x: tensor<4xf32>) -> (tensor<4xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %end:2 = scf.for %round = %c0 to %c3 step %c1 iter_args(%held = %x, %sum = %c1)
      -> (tensor<4xf32>, index) {
    %next = func.call @next() : () -> index
    %theirs = vmap.receive %held, %next : tensor<4xf32>
    %mixed = arith.addf %theirs, %x : tensor<4xf32>
    %first = vmap.receive %sum, %c0 : index
    %twice = arith.addi %first, %first : index
    scf.yield %mixed, %twice : tensor<4xf32>, index
  }
  return %end#0, %end#1 : tensor<4xf32>, index
}

func.func private @next() -> index {
  %c1 = arith.constant 1 : index
  %i = vmap.axis_index
  %n = vmap.axis_size
  %after = arith.addi %i, %c1 : index
  %next = arith.remui %after, %n : index
  return %next : index
}

// --in-axes=0,-1,0,0,0 --out-axes=1,0,0,0
func.func @receive(%from: index, %x: tensor<?x2xf16>, %flag: i1, %z: tensor<complex<f64>>,
    %u: tensor<3xui8>) -> (tensor<?x2xf16>, i1, tensor<complex<f64>>, tensor<3xui8>) {
  %0 = vmap.receive %x, %from : tensor<?x2xf16>
  %1 = vmap.receive %flag, %from : i1
  %2 = vmap.receive %z, %from : tensor<complex<f64>>
  %3 = vmap.receive %u, %from : tensor<3xui8>
  return %0, %1, %2, %3 : tensor<?x2xf16>, i1, tensor<complex<f64>>, tensor<3xui8>
}

// --in-axes=0,1
func.func @swap(%x: tensor<?x2xf32>, %k: tensor<?xi8>) -> (tensor<?x2xf32>, tensor<?xi8>) {
  %y = math.exp %x : tensor<?x2xf32>
  %0 = vmap.all_to_all %y : tensor<?x2xf32>
  %1 = vmap.all_to_all %k : tensor<?xi8>
  return %0, %1 : tensor<?x2xf32>, tensor<?xi8>
}

// --in-axes=0
func.func @scatter(%x: tensor<?x2xf32>, %k: tensor<?xi8>, %h: tensor<?xf16>)
    -> (tensor<2xf32>, tensor<2xf32>, i8, tensor<f16>) {
  %0 = vmap.reduce_scatter sum %x : tensor<?x2xf32> -> tensor<2xf32>
  %1 = vmap.reduce_scatter max %x : tensor<?x2xf32> -> tensor<2xf32>
  %2 = vmap.reduce_scatter sum %k : tensor<?xi8> -> i8
  %3 = vmap.reduce_scatter mean %h : tensor<?xf16> -> tensor<f16>
  return %0, %1, %2, %3 : tensor<2xf32>, tensor<2xf32>, i8, tensor<f16>
}

// --in-axes=0 --out-axes=0,none...
func.func @reduce(%x: tensor<?xf64>, %flag: i1, %h: f16)
    -> (tensor<?xf64>, tensor<?xf64>, tensor<?xf64>, i1, i1, f16, index) {
  %mean = vmap.batch_reduce mean %x : tensor<?xf64>
  %centred = arith.subf %x, %mean : tensor<?xf64>
  %max = vmap.batch_reduce max %x : tensor<?xf64>
  %min = vmap.batch_reduce min %x : tensor<?xf64>
  %any = vmap.batch_reduce max %flag : i1
  %all = vmap.batch_reduce min %flag : i1
  %least = vmap.batch_reduce min %h : f16
  %i = vmap.axis_index
  %indices = vmap.batch_reduce sum %i : index
  return %centred, %max, %min, %any, %all, %least, %indices
      : tensor<?xf64>, tensor<?xf64>, tensor<?xf64>, i1, i1, f16, index
}

// Each op names the outer level from inside the inner, and then speaks of the inner.
// --in-axes=0 --axis-name=outer
func.func @levels(%xs: tensor<3x?xf32>, %froms: tensor<3xindex>, %ys: tensor<3x3xf32>)
    -> (tensor<3x?x?xf32>, tensor<3x?xf32>, tensor<3x?xf32>, tensor<3xf32>, tensor<3x3xf32>) {
  %r:5 = vmap.map(%xs, %froms, %ys) in_axes <0> out_axes <0>
      : (tensor<3x?xf32>, tensor<3xindex>, tensor<3x3xf32>)
      -> (tensor<3x?x?xf32>, tensor<3x?xf32>, tensor<3x?xf32>, tensor<3xf32>, tensor<3x3xf32>) {
  ^bb0(%x: tensor<?xf32>, %from: index, %y: tensor<3xf32>):
    %0 = vmap.all_gather %x over "outer" : tensor<?xf32> -> tensor<?x?xf32>
    %1 = vmap.receive %x, %from over "outer" : tensor<?xf32>
    %2 = vmap.all_to_all %x over "outer" : tensor<?xf32>
    %3 = vmap.reduce_scatter max %x over "outer" : tensor<?xf32> -> f32
    %4 = vmap.all_to_all %y : tensor<3xf32>
    vmap.yield %0, %1, %2, %3, %4 : tensor<?x?xf32>, tensor<?xf32>, tensor<?xf32>, f32, tensor<3xf32>
  }
  return %r#0, %r#1, %r#2, %r#3, %r#4
      : tensor<3x?x?xf32>, tensor<3x?xf32>, tensor<3x?xf32>, tensor<3xf32>, tensor<3x3xf32>
}
