// 1000 Runge-Kutta steps of one Lorenz system.
// --in-axes=0,0
!state = tensor<3xf32>

func.func private @slope(%u: !state, %rho: f32) -> !state {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %sigma = arith.constant 10.0 : f32
  %beta = arith.constant 2.66666667 : f32
  %x = tensor.extract %u[%c0] : !state
  %y = tensor.extract %u[%c1] : !state
  %z = tensor.extract %u[%c2] : !state
  %gap = arith.subf %y, %x : f32
  %dx = arith.mulf %sigma, %gap : f32
  %drive = arith.subf %rho, %z : f32
  %driven = arith.mulf %x, %drive : f32
  %dy = arith.subf %driven, %y : f32
  %xy = arith.mulf %x, %y : f32
  %decay = arith.mulf %beta, %z : f32
  %dz = arith.subf %xy, %decay : f32
  %du = tensor.from_elements %dx, %dy, %dz : !state
  return %du : !state
}

// u + scale * du
func.func private @advance(%u: !state, %scale: f32, %du: !state) -> !state {
  %scales = tensor.splat %scale : !state
  %change = arith.mulf %scales, %du : !state
  %next = arith.addf %u, %change : !state
  return %next : !state
}

func.func @lorenz(%start: !state, %rho: f32) -> !state {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %steps = arith.constant 1000 : index
  %two = arith.constant 2.0 : f32
  %dt = arith.constant 1.0e-3 : f32
  %half = arith.constant 5.0e-4 : f32
  %sixth = arith.constant 1.66666667e-4 : f32
  %end = scf.for %step = %c0 to %steps step %c1 iter_args(%u = %start) -> !state {
    %a = func.call @slope(%u, %rho) : (!state, f32) -> !state
    %ua = func.call @advance(%u, %half, %a) : (!state, f32, !state) -> !state
    %b = func.call @slope(%ua, %rho) : (!state, f32) -> !state
    %ub = func.call @advance(%u, %half, %b) : (!state, f32, !state) -> !state
    %c = func.call @slope(%ub, %rho) : (!state, f32) -> !state
    %uc = func.call @advance(%u, %dt, %c) : (!state, f32, !state) -> !state
    %d = func.call @slope(%uc, %rho) : (!state, f32) -> !state
    %ab = func.call @advance(%a, %two, %b) : (!state, f32, !state) -> !state
    %abc = func.call @advance(%ab, %two, %c) : (!state, f32, !state) -> !state
    %abcd = arith.addf %abc, %d : !state
    %next = func.call @advance(%u, %sixth, %abcd) : (!state, f32, !state) -> !state
    scf.yield %next : !state
  }
  return %end : !state
}
