// --in-axes=ragged,none... --out-axes=ragged
func.func @layer(%x: tensor<?x4xf32>, %w: tensor<3x4xf32>, %b: tensor<3xf32>) -> tensor<?x3xf32> {
  %z = vmap.dense %x, %w, %b : (tensor<?x4xf32>, tensor<3x4xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  %y = vmap.relu %z : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// Packed rows, a loop over the examples, and packed rows again.
// --in-axes=ragged,none --out-axes=ragged
func.func @attend(%x: tensor<?x4xf32>, %w: tensor<4x4xf32>) -> tensor<?x4xf32> {
  %q = vmap.matmul %x, %w : (tensor<?x4xf32>, tensor<4x4xf32>) -> tensor<?x4xf32>
  %scores = vmap.matmul %q, %x {transpose_b = true}
      : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x?xf32>
  %weights = vmap.softmax %scores : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %mixed = vmap.matmul %weights, %x : (tensor<?x?xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %out = vmap.matmul %mixed, %w : (tensor<?x4xf32>, tensor<4x4xf32>) -> tensor<?x4xf32>
  %y = arith.addf %out, %x : tensor<?x4xf32>
  return %y : tensor<?x4xf32>
}

// Ragged to dense, with a dense argument on another axis, and the index and the length.
// --in-axes=ragged,1,none --out-axes=1,0,0
func.func @pool(%x: tensor<?x?xf32>, %shift: tensor<?xf32>, %w: tensor<?x2xf32>)
    -> (tensor<2xf32>, index, index) {
  %c0 = arith.constant 0 : index
  %sum = vmap.reduce %x {axes = array<i64: 0>} : (tensor<?x?xf32>) -> tensor<?xf32>
  %shifted = arith.addf %sum, %shift : tensor<?xf32>
  %y = vmap.matmul %shifted, %w : (tensor<?xf32>, tensor<?x2xf32>) -> tensor<2xf32>
  %length = tensor.dim %x, %c0 : tensor<?x?xf32>
  %index = vmap.axis_index
  return %y, %length, %index : tensor<2xf32>, index, index
}

// Ops on rows that look row-wise, and are not.
// --in-axes=ragged --out-axes=ragged
func.func @positions(%x: tensor<?x2xf32>) -> (tensor<?x2xf32>, tensor<?x2xf32>, tensor<?x2xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x2xf32>
  %empty = tensor.empty(%n) : tensor<?x2xf32>
  %numbered = linalg.map ins(%x : tensor<?x2xf32>) outs(%empty : tensor<?x2xf32>)
      (%element: f32, %unused: f32) {
    %row = linalg.index 0 : index
    %whole = arith.index_cast %row : index to i32
    %real = arith.sitofp %whole : i32 to f32
    %sum = arith.addf %element, %real : f32
    linalg.yield %sum : f32
  }
  %whole = arith.index_cast %n : index to i32
  %real = arith.sitofp %whole : i32 to f32
  %length = tensor.splat %real[%n] : tensor<?x2xf32>
  %scaled = arith.mulf %x, %length : tensor<?x2xf32>
  %down = vmap.softmax %x {axis = 0} : (tensor<?x2xf32>) -> tensor<?x2xf32>
  return %numbered, %scaled, %down : tensor<?x2xf32>, tensor<?x2xf32>, tensor<?x2xf32>
}

// Results with lengths of their own: by a formula, by the data, and from a dense argument.
// --in-axes=ragged,ragged,0 --out-axes=ragged
func.func @lengths(%x: tensor<?xf32>, %y: tensor<?xf32>, %count: index)
    -> (tensor<?xf32>, tensor<?xf32>, tensor<?xindex>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %both = tensor.concat dim(0) %x, %y : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %zeros = tensor.splat %zero[%n] : tensor<?xf32>
  %mask = arith.cmpf ogt, %x, %zeros : tensor<?xf32>
  %positive, %found = vmap.masked_select %x, %mask
      : (tensor<?xf32>, tensor<?xi1>) -> (tensor<?xf32>, tensor<i64>)
  %range = tensor.generate %count {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  return %both, %positive, %range : tensor<?xf32>, tensor<?xf32>, tensor<?xindex>
}

// Two ragged arguments of one length, of which one picks rows of a table.
// --in-axes=ragged,ragged,none --out-axes=ragged
func.func @embed(%tokens: tensor<?xi32>, %x: tensor<?x2xf32>, %table: tensor<5x2xf32>)
    -> tensor<?x2xf32> {
  %rows = vmap.gather %table, %tokens : (tensor<5x2xf32>, tensor<?xi32>) -> tensor<?x2xf32>
  %y = arith.addf %rows, %x : tensor<?x2xf32>
  return %y : tensor<?x2xf32>
}

// Inner maps over an example's rows: one whose rows are independent, and one whose are not.
// --in-axes=ragged,none --out-axes=ragged
func.func @inner(%x: tensor<?x3xf32>, %w: tensor<3xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %dots = vmap.map(%x) in_axes <0> out_axes <0> : (tensor<?x3xf32>) -> tensor<?xf32> {
  ^bb0(%row: tensor<3xf32>):
    %dot = vmap.matmul %row, %w : (tensor<3xf32>, tensor<3xf32>) -> tensor<f32>
    vmap.yield %dot : tensor<f32>
  }
  %centred = vmap.map(%dots) in_axes <0> out_axes <0> : (tensor<?xf32>) -> tensor<?xf32> {
  ^bb0(%dot: f32):
    %most = vmap.batch_reduce max %dot : f32
    %less = arith.subf %dot, %most : f32
    vmap.yield %less : f32
  }
  return %dots, %centred : tensor<?xf32>, tensor<?xf32>
}

// Ragged values wait while the examples meet.
// --in-axes=ragged --out-axes=ragged,none,0
func.func @meet(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<f32>, index) {
  %c0 = arith.constant 0 : index
  %twice = tensor.concat dim(0) %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %own = vmap.reduce %twice : (tensor<?xf32>) -> tensor<f32>
  %total = vmap.batch_reduce sum %own : tensor<f32>
  %n = tensor.dim %twice, %c0 : tensor<?xf32>
  %first = vmap.receive %n, %c0 : index
  %scalar = tensor.extract %total[] : tensor<f32>
  %totals = tensor.splat %scalar[%n] : tensor<?xf32>
  %y = arith.subf %twice, %totals : tensor<?xf32>
  return %y, %total, %first : tensor<?xf32>, tensor<f32>, index
}

// The examples meet in each round of a loop that reads their rows.
// --in-axes=ragged --out-axes=none
func.func @descend(%x: tensor<?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %end = scf.for %round = %c0 to %c3 step %c1 iter_args(%w = %zero) -> f32 {
    %ws = linalg.fill ins(%w : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
    %errors = arith.subf %x, %ws : tensor<?xf32>
    %most = vmap.reduce %errors {kind = "max"} : (tensor<?xf32>) -> tensor<f32>
    %own = tensor.extract %most[] : tensor<f32>
    %step = vmap.batch_reduce max %own : f32
    %next = arith.maximumf %step, %zero : f32
    scf.yield %next : f32
  }
  return %end : f32
}
