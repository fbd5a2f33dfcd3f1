// The steps after which one point escapes, up to 256.
// --in-axes=0,0
func.func @mandelbrot(%re: f32, %im: f32) -> i32 {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %four = arith.constant 4.0 : f32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %limit = arith.constant 256 : i32
  %final:3 = scf.while (%x = %zero, %y = %zero, %n = %c0) : (f32, f32, i32) -> (f32, f32, i32) {
    %xx = arith.mulf %x, %x : f32
    %yy = arith.mulf %y, %y : f32
    %squared = arith.addf %xx, %yy : f32
    %is_inside = arith.cmpf ole, %squared, %four : f32
    %has_time = arith.cmpi slt, %n, %limit : i32
    %goes_on = arith.andi %is_inside, %has_time : i1
    scf.condition(%goes_on) %x, %y, %n : f32, f32, i32
  } do {
  ^bb0(%x: f32, %y: f32, %n: i32):
    %xx = arith.mulf %x, %x : f32
    %yy = arith.mulf %y, %y : f32
    %real = arith.subf %xx, %yy : f32
    %next_x = arith.addf %real, %re : f32
    %twice = arith.mulf %two, %x : f32
    %imaginary = arith.mulf %twice, %y : f32
    %next_y = arith.addf %imaginary, %im : f32
    %next_n = arith.addi %n, %c1 : i32
    scf.yield %next_x, %next_y, %next_n : f32, f32, i32
  }
  return %final#2 : i32
}
