// The gradient of a small convolutional classifier's loss, for each example by itself: what
// differential privacy and influence functions need. It is written for one example, from the
// gradient ops. The last result compares one entry of it with a finite difference.
//
//   vmap-run examples/per-example-gradients.mlir --in-axes=0,0,none... --check

!image = tensor<1x1x6x6xf64>
!filters = tensor<2x1x3x3xf64>
!maps = tensor<1x2x4x4xf64>
!pooled = tensor<1x2x2x2xf64>
!features = tensor<1x8xf64>
!weights = tensor<4x8xf64>
!classes = tensor<1x4xf64>

func.func private @forward(%x: !image, %label: tensor<1xi32>, %filters: !filters, %w: !weights)
    -> (tensor<f64>, !maps, !features, !classes) {
  %ones = arith.constant dense<1.0> : tensor<4xf64>
  %z = vmap.conv %x, %filters : (!image, !filters) -> !maps
  %h = vmap.gelu %z : (!maps) -> !maps
  %pooled = vmap.avg_pool %h {kernel = array<i64: 2, 2>, strides = array<i64: 2, 2>}
      : (!maps) -> !pooled
  %features = vmap.reshape %pooled {shape = array<i64: 1, 8>} : (!pooled) -> !features
  %logits = vmap.dense %features, %w : (!features, !weights) -> !classes
  %log_p = vmap.log_softmax %logits : (!classes) -> !classes
  %loss, %total = vmap.nll_loss %log_p, %label, %ones
      : (!classes, tensor<1xi32>, tensor<4xf64>) -> (tensor<f64>, tensor<f64>)
  return %loss, %z, %features, %log_p : tensor<f64>, !maps, !features, !classes
}

func.func @gradients(%x: !image, %label: tensor<1xi32>, %filters: !filters, %w: !weights)
    -> (!filters, !weights, i1) {
  %loss, %z, %features, %log_p = call @forward(%x, %label, %filters, %w)
      : (!image, tensor<1xi32>, !filters, !weights) -> (tensor<f64>, !maps, !features, !classes)

  %one = arith.constant dense<1.0> : tensor<f64>
  %ones = arith.constant dense<1.0> : tensor<4xf64>
  %dlog_p = vmap.nll_loss_grad %log_p, %one, %label, %ones, %one
      : (!classes, tensor<f64>, tensor<1xi32>, tensor<4xf64>, tensor<f64>) -> !classes
  %dlogits = vmap.log_softmax_grad %log_p, %dlog_p : (!classes, !classes) -> !classes
  %dw = vmap.matmul %dlogits, %features {transpose_a = true} : (!classes, !features) -> !weights
  %dfeatures = vmap.matmul %dlogits, %w : (!classes, !weights) -> !features
  %dpooled = vmap.reshape %dfeatures {shape = array<i64: 1, 2, 2, 2>} : (!features) -> !pooled
  %dh = vmap.avg_pool_grad %z, %dpooled {kernel = array<i64: 2, 2>, strides = array<i64: 2, 2>}
      : (!maps, !pooled) -> !maps
  %dz = vmap.gelu_grad %dh, %z : (!maps, !maps) -> !maps
  %dfilters = vmap.conv_weight_grad %x, %dz {kernel = array<i64: 3, 3>} : (!image, !maps) -> !filters

  // Move the first entry of the filters a little.
  %c0 = arith.constant 0 : index
  %step = arith.constant 1.0e-7 : f64
  %tolerance = arith.constant 1.0e-5 : f64
  %entry = tensor.extract %filters[%c0, %c0, %c0, %c0] : !filters
  %moved_entry = arith.addf %entry, %step : f64
  %moved = tensor.insert %moved_entry into %filters[%c0, %c0, %c0, %c0] : !filters
  %again:4 = call @forward(%x, %label, %moved, %w)
      : (!image, tensor<1xi32>, !filters, !weights) -> (tensor<f64>, !maps, !features, !classes)
  %changes = arith.subf %again#0, %loss : tensor<f64>
  %change = tensor.extract %changes[] : tensor<f64>
  %slope = arith.divf %change, %step : f64
  %derivative = tensor.extract %dfilters[%c0, %c0, %c0, %c0] : !filters
  %difference = arith.subf %slope, %derivative : f64
  %error = math.absf %difference : f64
  %agrees = arith.cmpf olt, %error, %tolerance : f64
  return %dfilters, %dw, %agrees : !filters, !weights, i1
}
