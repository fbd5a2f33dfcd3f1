// RUN: vmap-test-primitives %s > /dev/null

// What MindSpore has primitives for, and MLIR has structure.

ml_program.global private @weights(dense<[1.0, -2.0, 0.5]> : tensor<3xf32>) : tensor<3xf32>

func.func private @sum_and_product(%x: tensor<3xf32>, %y: tensor<3xf32>)
    -> (tensor<3xf32>, tensor<3xf32>) {
  %sum = arith.addf %x, %y : tensor<3xf32>
  %product = arith.mulf %x, %y : tensor<3xf32>
  return %sum, %product : tensor<3xf32>, tensor<3xf32>
}

func.func @load(%x: tensor<3xf32>) -> tensor<3xf32>
    attributes {row.names = ["Load"], row.family = "structural",
                row.op = "ml_program.global_load", row.types = []} {
  %weights = ml_program.global_load @weights : tensor<3xf32>
  %y = arith.mulf %x, %weights : tensor<3xf32>
  return %y : tensor<3xf32>
}

// What a closure binds is passed with each call, and may be mapped.
func.func @partial(%bound: tensor<3xf32>, %x: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
    attributes {row.names = ["Partial"], row.family = "structural", row.op = "func.call",
                row.types = []} {
  %sum, %product = call @sum_and_product(%bound, %x)
      : (tensor<3xf32>, tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  return %sum, %product : tensor<3xf32>, tensor<3xf32>
}

// A tuple is the results of an op.
func.func @tuple_getitem(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32>
    attributes {row.names = ["TupleGetItem"], row.family = "structural", row.op = "func.call",
                row.types = []} {
  %tuple:2 = call @sum_and_product(%x, %y)
      : (tensor<3xf32>, tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  return %tuple#1 : tensor<3xf32>
}

func.func @list_getitem(%i: index {row.range = [0, 2]}, %x: tensor<3xf32>, %y: tensor<3xf32>,
    %z: tensor<3xf32>) -> tensor<3xf32>
    attributes {row.names = ["list_getitem"], row.family = "structural", row.types = []} {
  %item = scf.index_switch %i -> tensor<3xf32>
  case 0 { scf.yield %x : tensor<3xf32> }
  case 1 { scf.yield %y : tensor<3xf32> }
  default { scf.yield %z : tensor<3xf32> }
  return %item : tensor<3xf32>
}

func.func @switch(%condition: i1, %x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3xf32>
    attributes {row.names = ["Switch"], row.family = "structural", row.types = []} {
  %chosen = scf.if %condition -> tensor<3xf32> {
    scf.yield %x : tensor<3xf32>
  } else {
    scf.yield %y : tensor<3xf32>
  }
  return %chosen : tensor<3xf32>
}

// Transforms/side-effects.mlir checks what is printed, and in which order.
func.func @print(%x: f32) -> f32
    attributes {row.names = ["Print"], row.family = "the loop", row.op = "vector.print",
                row.loops, row.types = []} {
  vector.print %x : f32
  return %x : f32
}
