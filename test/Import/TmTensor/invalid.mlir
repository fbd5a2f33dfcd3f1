// RUN: vmap-opt %s --vmap-import --split-input-file --verify-diagnostics

func.func @result(%p: tensor<3xf32>) {
  // expected-error @below {{it must take signless tensors as ins and outs, and give a result like each of its outs}}
  %0 = tm_tensor.sort dimension(0)
      outs(%p : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf olt, %a, %b : f32
    tm_tensor.yield %wins : i1
  } -> tensor<4xf32>
  return
}

// -----

func.func @dimension(%p: tensor<3xf32>) {
  // expected-error @below {{its dimension must be an axis of its operands}}
  %0 = tm_tensor.sort dimension(-1)
      outs(%p : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf olt, %a, %b : f32
    tm_tensor.yield %wins : i1
  } -> tensor<3xf32>
  return
}

// -----

func.func @body(%p: tensor<3xf32>) {
  // expected-error @below {{its body must take two elements of each operand that it combines or compares, and yield one result}}
  %0 = tm_tensor.sort dimension(0)
      outs(%p : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<3xf32>
  return
}

// -----

func.func @sort(%p: tensor<3xf32>, %q: tensor<3xf32>) {
  // expected-error @below {{it sorts its outs, and takes no ins}}
  %0 = tm_tensor.sort dimension(0) ins(%p : tensor<3xf32>)
      outs(%q : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf olt, %a, %b : f32
    tm_tensor.yield %wins : i1
  } -> tensor<3xf32>
  return
}

// -----

func.func @scan(%p: tensor<3xf32>, %q: tensor<3xf32>, %r: tensor<f32>) {
  // expected-error @below {{it needs `inclusive`, an input, an output, and an accumulator with one axis fewer}}
  %0:2 = tm_tensor.scan dimension(0) ins(%p : tensor<3xf32>)
      outs(%q, %r : tensor<3xf32>, tensor<f32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<3xf32>, tensor<f32>
  return
}

// -----

func.func @accumulator_type(%p: tensor<3xf32>, %q: tensor<3xf32>, %r: tensor<f64>) {
  // expected-error @below {{its ins and outs differ in rank or element type}}
  %0:2 = tm_tensor.scan dimension(0) inclusive(true) ins(%p : tensor<3xf32>)
      outs(%q, %r : tensor<3xf32>, tensor<f64>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<3xf32>, tensor<f64>
  return
}

// -----

func.func @accumulator_shape(%p: tensor<3x2xf32>, %q: tensor<3x2xf32>, %r: tensor<3xf32>) {
  // expected-error @below {{its ins and outs differ outside its dimension}}
  %0:2 = tm_tensor.scan dimension(0) inclusive(true) ins(%p : tensor<3x2xf32>)
      outs(%q, %r : tensor<3x2xf32>, tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<3x2xf32>, tensor<3xf32>
  return
}

// -----

func.func @scatter(%p: tensor<3xf32>, %q: tensor<3x1xi32>, %r: tensor<4xf32>) {
  // expected-error @below {{it needs a dimension_map, a list of updates, a matrix of indices, and one output}}
  %0 = tm_tensor.scatter ins(%p, %q : tensor<3xf32>, tensor<3x1xi32>)
      outs(%r : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @scatter_axis(%p: tensor<3xf32>, %q: tensor<3x1xi32>, %r: tensor<4xf32>) {
  // expected-error @below {{must be different axes from 0 to 0}}
  %0 = tm_tensor.scatter {dimension_map = array<i64: 1>} ins(%p, %q : tensor<3xf32>, tensor<3x1xi32>)
      outs(%r : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>
  return
}

// -----

func.func @topk(%p: tensor<3xf32>, %q: tensor<2xf32>) {
  // expected-error @below {{it takes values and perhaps indices, and gives both}}
  %0 = tm_tensor.topk dimension(0) ins(%p : tensor<3xf32>)
      outs(%q : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf olt, %a, %b : f32
    tm_tensor.yield %wins : i1
  } -> tensor<2xf32>
  return
}

// -----

func.func @no_value(%p: tensor<2x3xf32>, %q: tensor<2x3xf32>, %r: tensor<2x3xf32>) {
  // expected-error @below {{it takes a query, a key, a value and perhaps a mask}}
  %0 = tm_tensor.attention ins(%p, %q : tensor<2x3xf32>, tensor<2x3xf32>)
      outs(%r : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @integers(%p: tensor<2x3xi8>, %q: tensor<2x3xi8>, %r: tensor<2x3xi8>, %s: tensor<2x3xi8>) {
  // expected-error @below {{its operands must be matrices of one rank and one float type}}
  %0 = tm_tensor.attention ins(%p, %q, %r : tensor<2x3xi8>, tensor<2x3xi8>, tensor<2x3xi8>)
      outs(%s : tensor<2x3xi8>) -> tensor<2x3xi8>
  return
}

// -----

func.func @heads(%p: tensor<2x3xf32>, %q: tensor<2x4xf32>, %r: tensor<2x3xf32>, %s: tensor<2x3xf32>) {
  // expected-error @below {{the extents of its operands do not fit}}
  %0 = tm_tensor.attention ins(%p, %q, %r : tensor<2x3xf32>, tensor<2x4xf32>, tensor<2x3xf32>)
      outs(%s : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @rank_of_indices(%p: tensor<2x3xf32>, %q: tensor<3xi32>) {
  // expected-error @below {{it takes values and perhaps indices, and gives both}}
  %0:2 = tm_tensor.topk dimension(1) ins(%p, %q : tensor<2x3xf32>, tensor<3xi32>)
      outs(%p, %q : tensor<2x3xf32>, tensor<3xi32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf olt, %a, %b : f32
    tm_tensor.yield %wins : i1
  } -> tensor<2x3xf32>, tensor<3xi32>
  return
}
