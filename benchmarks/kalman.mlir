// A Kalman filter over one track of 100 measurements.
// --in-axes=0,none,none,0
func.func private @invert(%s: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = tensor.extract %s[%c0, %c0] : tensor<2x2xf32>
  %b = tensor.extract %s[%c0, %c1] : tensor<2x2xf32>
  %c = tensor.extract %s[%c1, %c0] : tensor<2x2xf32>
  %d = tensor.extract %s[%c1, %c1] : tensor<2x2xf32>
  %minus_b = arith.negf %b : f32
  %minus_c = arith.negf %c : f32
  %adjugate = tensor.from_elements %d, %minus_b, %minus_c, %a : tensor<2x2xf32>
  %ad = arith.mulf %a, %d : f32
  %bc = arith.mulf %b, %c : f32
  %determinant = arith.subf %ad, %bc : f32
  %divisor = tensor.splat %determinant : tensor<2x2xf32>
  %inverse = arith.divf %adjugate, %divisor : tensor<2x2xf32>
  return %inverse : tensor<2x2xf32>
}

func.func @kalman(%zs: tensor<100x2xf32>, %f: tensor<4x4xf32>, %h: tensor<2x4xf32>, %noise: f32)
    -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %steps = arith.constant 100 : index
  %origin = arith.constant dense<0.0> : tensor<4xf32>
  %eye2 = arith.constant dense<[[1.0, 0.0], [0.0, 1.0]]> : tensor<2x2xf32>
  %eye4 = arith.constant dense<[[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0],
                                [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]]> : tensor<4x4xf32>
  %drift = arith.constant dense<0.01> : tensor<4x4xf32>
  %q = arith.mulf %drift, %eye4 : tensor<4x4xf32>
  %noises = tensor.splat %noise : tensor<2x2xf32>
  %r = arith.mulf %noises, %eye2 : tensor<2x2xf32>

  %final:2 = scf.for %t = %c0 to %steps step %c1 iter_args(%x0 = %origin, %p0 = %eye4)
      -> (tensor<4xf32>, tensor<4x4xf32>) {
    %x = vmap.matmul %f, %x0 : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %fp = vmap.matmul %f, %p0 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %fpf = vmap.matmul %fp, %f {transpose_b = true}
        : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %p = arith.addf %fpf, %q : tensor<4x4xf32>

    %hp = vmap.matmul %h, %p : (tensor<2x4xf32>, tensor<4x4xf32>) -> tensor<2x4xf32>
    %hph = vmap.matmul %hp, %h {transpose_b = true}
        : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x2xf32>
    %s = arith.addf %hph, %r : tensor<2x2xf32>
    %inverse = func.call @invert(%s) : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %ph = vmap.matmul %p, %h {transpose_b = true}
        : (tensor<4x4xf32>, tensor<2x4xf32>) -> tensor<4x2xf32>
    %gain = vmap.matmul %ph, %inverse : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>

    %z = tensor.extract_slice %zs[%t, 0] [1, 2] [1, 1] : tensor<100x2xf32> to tensor<2xf32>
    %hx = vmap.matmul %h, %x : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2xf32>
    %surprise = arith.subf %z, %hx : tensor<2xf32>
    %dx = vmap.matmul %gain, %surprise : (tensor<4x2xf32>, tensor<2xf32>) -> tensor<4xf32>
    %dp = vmap.matmul %gain, %hp : (tensor<4x2xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
    %x1 = arith.addf %x, %dx : tensor<4xf32>
    %p1 = arith.subf %p, %dp : tensor<4x4xf32>
    scf.yield %x1, %p1 : tensor<4xf32>, tensor<4x4xf32>
  }
  return %final#0 : tensor<4xf32>
}
