// Newton's method on Kepler's equation, for one orbit.
// --in-axes=0,0
func.func private @residual(%x: f32, %mean_anomaly: f32, %e: f32) -> f32 {
  %sin = math.sin %x : f32
  %offset = arith.mulf %e, %sin : f32
  %anomaly = arith.subf %x, %offset : f32
  %residual = arith.subf %anomaly, %mean_anomaly : f32
  return %residual : f32
}

func.func @kepler(%mean_anomaly: f32, %e: f32) -> f32 {
  %pi = arith.constant 3.14159274 : f32
  %one = arith.constant 1.0 : f32
  %tolerance = arith.constant 1.0e-5 : f32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %limit = arith.constant 50 : i32
  %final:2 = scf.while (%x = %pi, %n = %c0) : (f32, i32) -> (f32, i32) {
    %residual = func.call @residual(%x, %mean_anomaly, %e) : (f32, f32, f32) -> f32
    %error = math.absf %residual : f32
    %is_off = arith.cmpf ogt, %error, %tolerance : f32
    %has_time = arith.cmpi slt, %n, %limit : i32
    %goes_on = arith.andi %is_off, %has_time : i1
    scf.condition(%goes_on) %x, %n : f32, i32
  } do {
  ^bb0(%x: f32, %n: i32):
    %residual = func.call @residual(%x, %mean_anomaly, %e) : (f32, f32, f32) -> f32
    %cos = math.cos %x : f32
    %bend = arith.mulf %e, %cos : f32
    %slope = arith.subf %one, %bend : f32
    %step = arith.divf %residual, %slope : f32
    %next_x = arith.subf %x, %step : f32
    %next_n = arith.addi %n, %c1 : i32
    scf.yield %next_x, %next_n : f32, i32
  }
  return %final#0 : f32
}
