// RUN: vmap-test-primitives %s

//===----------------------------------------------------------------------===//
// Upstream ops of one operand
//===----------------------------------------------------------------------===//

func.func @trigonometric(%x: tensor<2x3xf32> {row.range = [-1.25, 1.25]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["Sin", "Cos", "Tan"],
      row.family = "elementwise",
      row.op = ["math.sin", "math.cos", "math.tan"]} {
  %sin = math.sin %x : tensor<2x3xf32>
  %cos = math.cos %x : tensor<2x3xf32>
  %tan = math.tan %x : tensor<2x3xf32>
  return %sin, %cos, %tan : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @inverse_trigonometric(%x: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["Asin", "ACos", "Atan"],
      row.family = "elementwise",
      row.op = ["math.asin", "math.acos", "math.atan"]} {
  %asin = math.asin %x : tensor<2x3xf32>
  %acos = math.acos %x : tensor<2x3xf32>
  %atan = math.atan %x : tensor<2x3xf32>
  return %asin, %acos, %atan : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @hyperbolic(%x: tensor<2x3xf32> {row.range = [-0.9, 0.9]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["Sinh", "Cosh", "Asinh", "Atanh"],
      row.family = "elementwise",
      row.op = ["math.sinh", "math.cosh", "math.asinh", "math.atanh"]} {
  %sinh = math.sinh %x : tensor<2x3xf32>
  %cosh = math.cosh %x : tensor<2x3xf32>
  %asinh = math.asinh %x : tensor<2x3xf32>
  %atanh = math.atanh %x : tensor<2x3xf32>
  return %sinh, %cosh, %asinh, %atanh
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @exponential(%x: tensor<2x3xf32> {row.range = [-3.0, 3.0]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["Exp", "Expm1", "Erf", "Erfc"],
      row.family = "elementwise",
      row.op = ["math.exp", "math.expm1", "math.erf", "math.erfc"]} {
  %exp = math.exp %x : tensor<2x3xf32>
  %expm1 = math.expm1 %x : tensor<2x3xf32>
  %erf = math.erf %x : tensor<2x3xf32>
  %erfc = math.erfc %x : tensor<2x3xf32>
  return %exp, %expm1, %erf, %erfc
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @logarithmic(%x: tensor<2x3xf32> {row.range = [1.0, 9.0]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>,
        tensor<2x3xf32>)
    attributes {
      row.names = ["Log", "Log1p", "Acosh", "Sqrt", "Rsqrt"],
      row.family = "elementwise",
      row.op = ["math.log", "math.log1p", "math.acosh", "math.sqrt",
          "math.rsqrt"]} {
  %log = math.log %x : tensor<2x3xf32>
  %log1p = math.log1p %x : tensor<2x3xf32>
  %acosh = math.acosh %x : tensor<2x3xf32>
  %sqrt = math.sqrt %x : tensor<2x3xf32>
  %rsqrt = math.rsqrt %x : tensor<2x3xf32>
  return %log, %log1p, %acosh, %sqrt, %rsqrt
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>,
        tensor<2x3xf32>
}

func.func @to_integral(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["Floor", "Ceil", "Trunc", "Rint"],
      row.family = "elementwise",
      row.op = ["math.floor", "math.ceil", "math.trunc", "math.roundeven"]} {
  %floor = math.floor %x : tensor<2x3xf32>
  %ceil = math.ceil %x : tensor<2x3xf32>
  %trunc = math.trunc %x : tensor<2x3xf32>
  %roundeven = math.roundeven %x : tensor<2x3xf32>
  return %floor, %ceil, %trunc, %roundeven
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @classify(%x: tensor<2x3xf32>)
    -> (tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>)
    attributes {
      row.names = ["IsFinite", "IsInf", "IsNan"],
      row.family = "elementwise",
      row.op = ["math.isfinite", "math.isinf", "math.isnan"]} {
  %isfinite = math.isfinite %x : tensor<2x3xf32>
  %isinf = math.isinf %x : tensor<2x3xf32>
  %isnan = math.isnan %x : tensor<2x3xf32>
  return %isfinite, %isinf, %isnan
      : tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>
}

func.func @algebraic(%x: tensor<2x3xf32> {row.range = [-4.0, -0.25]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["Abs", "Neg", "Square", "Reciprocal", "Inv"],
      row.family = "elementwise",
      row.op = ["math.absf", "arith.negf", "arith.mulf", "linalg.reciprocal",
          "linalg.reciprocal"]} {
  %abs = math.absf %x : tensor<2x3xf32>
  %neg = arith.negf %x : tensor<2x3xf32>
  %square = arith.mulf %x, %x : tensor<2x3xf32>
  %inverse = linalg.reciprocal ins(%x : tensor<2x3xf32>)
      outs(%x : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %abs, %neg, %square, %inverse
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @like(%x: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["ZerosLike", "OnesLike", "Identity"],
      row.family = "elementwise",
      row.op = ["linalg.fill", "linalg.fill", "linalg.copy"]} {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %zeros = linalg.fill ins(%zero : f32) outs(%x : tensor<2x3xf32>)
      -> tensor<2x3xf32>
  %ones = linalg.fill ins(%one : f32) outs(%x : tensor<2x3xf32>)
      -> tensor<2x3xf32>
  %same = linalg.copy ins(%x : tensor<2x3xf32>) outs(%zeros : tensor<2x3xf32>)
      -> tensor<2x3xf32>
  return %zeros, %ones, %same
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @bits(%x: tensor<2x3xi32> {row.range = [-100, 100]},
    %flags: tensor<2x3xi1>)
    -> (tensor<2x3xi32>, tensor<2x3xi1>, tensor<2x3xi8>)
    attributes {
      row.names = ["Invert", "LogicalNot", "PopulationCount"],
      row.family = "elementwise",
      row.op = ["tosa.bitwise_not", "tosa.logical_not", "math.ctpop"],
      row.types = []} {
  %inverted = tosa.bitwise_not %x : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %not = tosa.logical_not %flags : (tensor<2x3xi1>) -> tensor<2x3xi1>
  %count = math.ctpop %x : tensor<2x3xi32>
  %byte = arith.trunci %count : tensor<2x3xi32> to tensor<2x3xi8>
  return %inverted, %not, %byte
      : tensor<2x3xi32>, tensor<2x3xi1>, tensor<2x3xi8>
}

func.func @complex_parts(%z: tensor<2x3xcomplex<f32>>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["Real", "Imag"],
      row.family = "elementwise",
      row.op = ["complex.re", "complex.im"],
      row.types = []} {
  %empty = tensor.empty() : tensor<2x3xf32>
  %re = linalg.map {complex.re} ins(%z : tensor<2x3xcomplex<f32>>)
      outs(%empty : tensor<2x3xf32>)
  %im = linalg.map {complex.im} ins(%z : tensor<2x3xcomplex<f32>>)
      outs(%empty : tensor<2x3xf32>)
  return %re, %im : tensor<2x3xf32>, tensor<2x3xf32>
}

//===----------------------------------------------------------------------===//
// Upstream ops of several operands
//===----------------------------------------------------------------------===//

// The operands of arith and math have one shape. linalg.broadcast spells out
// what NumPy leaves implicit.
func.func @float_arithmetic(%x: tensor<2x3xf32>,
    %row: tensor<3xf32> {row.range = [0.25, 2.0]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["Add", "Sub", "Mul", "Div", "RealDiv"],
      row.family = "broadcast-align",
      row.op = ["arith.addf", "arith.subf", "arith.mulf", "arith.divf",
          "arith.divf"]} {
  %y = linalg.broadcast ins(%row : tensor<3xf32>) outs(%x : tensor<2x3xf32>)
      dimensions = [0]
  %addf = arith.addf %x, %y : tensor<2x3xf32>
  %subf = arith.subf %x, %y : tensor<2x3xf32>
  %mulf = arith.mulf %x, %y : tensor<2x3xf32>
  %divf = arith.divf %x, %y : tensor<2x3xf32>
  return %addf, %subf, %mulf, %divf
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @float_functions(%x: tensor<2x3xf32> {row.range = [0.25, 3.0]},
    %row: tensor<3xf32> {row.range = [-2.0, 2.0]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["Pow", "Atan2"],
      row.family = "broadcast-align",
      row.op = ["math.powf", "math.atan2"]} {
  %y = linalg.broadcast ins(%row : tensor<3xf32>) outs(%x : tensor<2x3xf32>)
      dimensions = [0]
  %powf = math.powf %x, %y : tensor<2x3xf32>
  %atan2 = math.atan2 %x, %y : tensor<2x3xf32>
  return %powf, %atan2 : tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @remainder(%x: tensor<2x3xf32> {row.range = [-9.0, 9.0]},
    %row: tensor<3xf32> {row.range = [0.5, 3.0]}) -> tensor<2x3xf32>
    attributes {
      row.names = ["Mod", "TruncateMod"],
      row.family = "broadcast-align",
      row.op = ["arith.remf", "arith.remf"]} {
  %y = linalg.broadcast ins(%row : tensor<3xf32>) outs(%x : tensor<2x3xf32>)
      dimensions = [0]
  %remf = arith.remf %x, %y : tensor<2x3xf32>
  return %remf : tensor<2x3xf32>
}

func.func @extremes(%x: tensor<2x3xf32>, %row: tensor<3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["Maximum", "Minimum"],
      row.family = "broadcast-align",
      row.op = ["arith.maximumf", "arith.minimumf"]} {
  %y = linalg.broadcast ins(%row : tensor<3xf32>) outs(%x : tensor<2x3xf32>)
      dimensions = [0]
  %maximumf = arith.maximumf %x, %y : tensor<2x3xf32>
  %minimumf = arith.minimumf %x, %y : tensor<2x3xf32>
  return %maximumf, %minimumf : tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @compare(%x: tensor<2x3xf32>, %row: tensor<3xf32>)
    -> (tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>,
        tensor<2x3xi1>, tensor<2x3xi1>)
    attributes {
      row.names = ["Equal", "NotEqual", "Less", "LessEqual", "Greater",
          "GreaterEqual"],
      row.family = "broadcast-align",
      row.op = ["arith.cmpf", "arith.cmpf", "arith.cmpf", "arith.cmpf",
          "arith.cmpf", "arith.cmpf"]} {
  %y = linalg.broadcast ins(%row : tensor<3xf32>) outs(%x : tensor<2x3xf32>)
      dimensions = [0]
  %oeq = arith.cmpf oeq, %x, %y : tensor<2x3xf32>
  %une = arith.cmpf une, %x, %y : tensor<2x3xf32>
  %olt = arith.cmpf olt, %x, %y : tensor<2x3xf32>
  %ole = arith.cmpf ole, %x, %y : tensor<2x3xf32>
  %ogt = arith.cmpf ogt, %x, %y : tensor<2x3xf32>
  %oge = arith.cmpf oge, %x, %y : tensor<2x3xf32>
  return %oeq, %une, %olt, %ole, %ogt, %oge
      : tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>, tensor<2x3xi1>,
        tensor<2x3xi1>, tensor<2x3xi1>
}

func.func @bitwise(%x: tensor<2x3xi32> {row.range = [-100, 100]},
    %row: tensor<3xi32> {row.range = [-100, 100]})
    -> (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>)
    attributes {
      row.names = ["BitwiseAnd", "BitwiseOr", "BitwiseXor"],
      row.family = "broadcast-align",
      row.op = ["arith.andi", "arith.ori", "arith.xori"],
      row.types = [i8, i16, i64]} {
  %y = linalg.broadcast ins(%row : tensor<3xi32>) outs(%x : tensor<2x3xi32>)
      dimensions = [0]
  %andi = arith.andi %x, %y : tensor<2x3xi32>
  %ori = arith.ori %x, %y : tensor<2x3xi32>
  %xori = arith.xori %x, %y : tensor<2x3xi32>
  return %andi, %ori, %xori : tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>
}

func.func @logical(%x: tensor<2x3xi1>, %row: tensor<3xi1>)
    -> (tensor<2x3xi1>, tensor<2x3xi1>)
    attributes {
      row.names = ["LogicalAnd", "LogicalOr"],
      row.family = "broadcast-align",
      row.op = ["arith.andi", "arith.ori"],
      row.types = []} {
  %y = linalg.broadcast ins(%row : tensor<3xi1>) outs(%x : tensor<2x3xi1>)
      dimensions = [0]
  %andi = arith.andi %x, %y : tensor<2x3xi1>
  %ori = arith.ori %x, %y : tensor<2x3xi1>
  return %andi, %ori : tensor<2x3xi1>, tensor<2x3xi1>
}

func.func @integer_arithmetic(%x: tensor<2x3xi32> {row.range = [-4, 4]},
    %row: tensor<3xi32> {row.range = [1, 3]})
    -> (tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>,
        tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>)
    attributes {row.types = [i8, i64]} {
  %y = linalg.broadcast ins(%row : tensor<3xi32>) outs(%x : tensor<2x3xi32>)
      dimensions = [0]
  %addi = arith.addi %x, %y : tensor<2x3xi32>
  %subi = arith.subi %x, %y : tensor<2x3xi32>
  %muli = arith.muli %x, %y : tensor<2x3xi32>
  %remsi = arith.remsi %x, %y : tensor<2x3xi32>
  %maxsi = arith.maxsi %x, %y : tensor<2x3xi32>
  %minsi = arith.minsi %x, %y : tensor<2x3xi32>
  %ipowi = math.ipowi %x, %y : tensor<2x3xi32>
  return %addi, %subi, %muli, %remsi, %maxsi, %minsi, %ipowi
      : tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>,
        tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x3xi32>
}

func.func @select(%condition: tensor<2x3xi1>, %x: tensor<2x3xf32>,
    %y: tensor<2x3xf32>) -> tensor<2x3xf32>
    attributes {row.names = ["Select"], row.family = "broadcast-align"} {
  %z = arith.select %condition, %x, %y : tensor<2x3xi1>, tensor<2x3xf32>
  return %z : tensor<2x3xf32>
}

// TOSA broadcasts both sides by itself, once the ranks agree.
func.func @both_stretch(%x: tensor<2x1xf32>, %y: tensor<1x3xf32>)
    -> tensor<2x3xf32>
    attributes {row.types = []} {
  %z = tosa.sub %x, %y : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return %z : tensor<2x3xf32>
}

//===----------------------------------------------------------------------===//
// Primitives of one operand
//===----------------------------------------------------------------------===//

func.func @cast(%x: tensor<2x3xf32> {row.range = [-9.0, 9.0]})
    -> (tensor<2x3xi32>, tensor<2x3xi1>, tensor<2x3xf16>)
    attributes {row.names = ["Cast"], row.family = "elementwise"} {
  %ints = vmap.cast %x {dtype = i32} : (tensor<2x3xf32>) -> tensor<2x3xi32>
  %bools = vmap.cast %x {dtype = i1} : (tensor<2x3xf32>) -> tensor<2x3xi1>
  %halves = vmap.cast %x {dtype = f16} : (tensor<2x3xf32>) -> tensor<2x3xf16>
  return %ints, %bools, %halves
      : tensor<2x3xi32>, tensor<2x3xi1>, tensor<2x3xf16>
}

func.func @cast_saturates(%x: tensor<2x3xf32> {row.range = [-300.0, 300.0]})
    -> (tensor<2x3xi8>, tensor<2x3xi32>, tensor<2x3xi64>)
    attributes {row.types = [f64]} {
  %bytes = vmap.cast %x {dtype = i8} : (tensor<2x3xf32>) -> tensor<2x3xi8>
  %ints = vmap.cast %x {dtype = i32} : (tensor<2x3xf32>) -> tensor<2x3xi32>
  %longs = vmap.cast %x {dtype = i64} : (tensor<2x3xf32>) -> tensor<2x3xi64>
  return %bytes, %ints, %longs
      : tensor<2x3xi8>, tensor<2x3xi32>, tensor<2x3xi64>
}

func.func @cast_integers(%x: tensor<2x3xi32> {row.range = [-300, 300]},
    %flags: tensor<2x3xi1>)
    -> (tensor<2x3xi8>, tensor<2x3xf64>, tensor<2x3xi32>)
    attributes {row.types = [i64]} {
  %bytes = vmap.cast %x {dtype = i8} : (tensor<2x3xi32>) -> tensor<2x3xi8>
  %doubles = vmap.cast %x {dtype = f64} : (tensor<2x3xi32>) -> tensor<2x3xf64>
  %ints = vmap.cast %flags {dtype = i32} : (tensor<2x3xi1>) -> tensor<2x3xi32>
  return %bytes, %doubles, %ints
      : tensor<2x3xi8>, tensor<2x3xf64>, tensor<2x3xi32>
}

func.func @sign(%x: tensor<2x3xf32>, %n: tensor<2x3xi32> {row.range = [-2, 2]})
    -> (tensor<2x3xf32>, tensor<2x3xi32>)
    attributes {
      row.names = ["Sign"],
      row.family = "elementwise",
      row.types = [f16, bf16, f64, i8, i64]} {
  %y = vmap.sign %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %m = vmap.sign %n : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %y, %m : tensor<2x3xf32>, tensor<2x3xi32>
}

func.func @round(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]})
    -> tensor<2x3xf32>
    attributes {row.names = ["Round"], row.family = "elementwise"} {
  %y = vmap.round %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @round_decimals(%x: tensor<2x3xf32> {row.range = [-40.0, 40.0]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %hundredths = vmap.round %x {decimals = 2}
      : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %tens = vmap.round %x {decimals = -1} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %hundredths, %tens : tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @logit(%x: tensor<2x3xf32> {row.range = [0.1, 0.9]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["Logit"], row.family = "elementwise"} {
  %y = vmap.logit %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %clamped = vmap.logit %x {eps = 0.25} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y, %clamped : tensor<2x3xf32>, tensor<2x3xf32>
}

// As logarithms, or any small number would pass.
func.func @eps(%x: tensor<2x3xf32>, %h: tensor<3xf16>)
    -> (tensor<2x3xf32>, tensor<3xf16>)
    attributes {
      row.names = ["Eps"],
      row.family = "elementwise",
      row.types = []} {
  %single = vmap.eps %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %half = vmap.eps %h : (tensor<3xf16>) -> tensor<3xf16>
  %0 = math.log2 %single : tensor<2x3xf32>
  %1 = math.log2 %half : tensor<3xf16>
  return %0, %1 : tensor<2x3xf32>, tensor<3xf16>
}

func.func @data_format_dim_map(%x: tensor<2x4xi32> {row.range = [-4, 3]})
    -> (tensor<2x4xi32>, tensor<2x4xi32>)
    attributes {
      row.names = ["DataFormatDimMap"],
      row.family = "elementwise",
      row.types = [i64]} {
  %to_nchw = vmap.data_format_dim_map %x : (tensor<2x4xi32>) -> tensor<2x4xi32>
  %to_nhwc = vmap.data_format_dim_map %x
      {src_format = "NCHW", dst_format = "NHWC"}
      : (tensor<2x4xi32>) -> tensor<2x4xi32>
  return %to_nchw, %to_nhwc : tensor<2x4xi32>, tensor<2x4xi32>
}

//===----------------------------------------------------------------------===//
// Primitives of several operands
//===----------------------------------------------------------------------===//

func.func @divide(%x: tensor<2x1xf32> {row.range = [-9.0, 9.0]},
    %y: tensor<3xf32> {row.range = [0.5, 3.0]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["FloorDiv", "FloorMod", "TruncateDiv"],
      row.family = "broadcast-align",
      row.op = ["vmap.floor_div", "vmap.floor_mod", "vmap.truncate_div"]} {
  %floor = vmap.floor_div %x, %y
      : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %mod = vmap.floor_mod %x, %y
      : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %trunc = vmap.truncate_div %x, %y
      : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %floor, %mod, %trunc
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @divide_integers(%x: tensor<2x3xi32> {row.range = [-9, 9]},
    %y: tensor<3xi32> {row.range = [-3, 3]})
    -> (tensor<2x3xi32>, tensor<2x3xi32>)
    attributes {row.types = []} {
  %floor = vmap.floor_div %x, %y
      : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  %trunc = vmap.truncate_div %x, %y
      : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  return %floor, %trunc : tensor<2x3xi32>, tensor<2x3xi32>
}

func.func @floor_div_by_zero(%x: tensor<3xi32>, %y: tensor<3xi32>) -> tensor<3xi32>
    attributes {row.types = []} {
  %floor = vmap.floor_div %x, %y : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %floor : tensor<3xi32>
}

// NumPy's answers where a divisor is 0 or infinite, or a quotient overflows.
func.func @divide_corners(%x: tensor<8xf32>,
    %y: tensor<8xf32> {row.range = [0.5, 3.0]},
    %m: tensor<6xi32> {row.range = [-9, 9]},
    %n: tensor<6xi32> {row.range = [-3, 3]})
    -> (tensor<8xf32>, tensor<8xf32>, tensor<6xi32>)
    attributes {row.types = [i8, i16, i64]} {
  %0 = vmap.floor_div %x, %y : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  %1 = vmap.floor_mod %x, %y : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  %2 = vmap.floor_mod %m, %n : (tensor<6xi32>, tensor<6xi32>) -> tensor<6xi32>
  return %0, %1, %2 : tensor<8xf32>, tensor<8xf32>, tensor<6xi32>
}

func.func @keep_zeros(%x: tensor<2x3xf32>,
    %y: tensor<3xf32> {row.range = [0.25, 4.0]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["Xdivy", "Xlogy"],
      row.family = "broadcast-align",
      row.op = ["vmap.xdivy", "vmap.xlogy"]} {
  %quotient = vmap.xdivy %x, %y
      : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %product = vmap.xlogy %x, %y
      : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %quotient, %product : tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @xlogy_corners(%x: tensor<4xf32>,
    %y: tensor<4xf32> {row.range = [0.25, 4.0]}) -> tensor<4xf32>
    attributes {row.types = []} {
  %z = vmap.xlogy %x, %y : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %z : tensor<4xf32>
}

func.func @is_close(%x: tensor<3xf32>, %y: tensor<2x3xf32>)
    -> (tensor<2x3xi1>, tensor<2x3xi1>)
    attributes {row.names = ["IsClose"], row.family = "broadcast-align"} {
  %tight = vmap.is_close %x, %y
      : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  %loose = vmap.is_close %x, %y {rtol = 0.5, atol = 0.25, equal_nan = false}
      : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  return %tight, %loose : tensor<2x3xi1>, tensor<2x3xi1>
}

func.func @is_close_integers(%x: tensor<3xi32> {row.range = [-9, 9]},
    %y: tensor<2x3xi32> {row.range = [-9, 9]}) -> tensor<2x3xi1>
    attributes {row.types = [i8, i64]} {
  %z = vmap.is_close %x, %y {rtol = 0.5, atol = 1.0}
      : (tensor<3xi32>, tensor<2x3xi32>) -> tensor<2x3xi1>
  return %z : tensor<2x3xi1>
}

func.func @approximate_equal(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>)
    -> tensor<2x3xi1>
    attributes {
      row.names = ["ApproximateEqual"],
      row.family = "broadcast-align"} {
  %z = vmap.approximate_equal %x, %y {tolerance = 0.5}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  return %z : tensor<2x3xi1>
}

func.func @add_n(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>, %z: tensor<2x3xf32>)
    -> tensor<2x3xf32>
    attributes {row.names = ["AddN"], row.family = "broadcast-align"} {
  %sum = vmap.add_n %x, %y, %z
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %sum : tensor<2x3xf32>
}

func.func @add_scaled(%input: tensor<2x3xf32>, %x: tensor<2x1xf32>,
    %y: tensor<3xf32> {row.range = [0.5, 2.0]}, %scale: tensor<f32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["Addcmul", "Addcdiv"],
      row.family = "broadcast-align",
      row.op = ["vmap.addcmul", "vmap.addcdiv"]} {
  %product = vmap.addcmul %input, %x, %y, %scale
      : (tensor<2x3xf32>, tensor<2x1xf32>, tensor<3xf32>, tensor<f32>)
      -> tensor<2x3xf32>
  %quotient = vmap.addcdiv %input, %x, %y, %scale
      : (tensor<2x3xf32>, tensor<2x1xf32>, tensor<3xf32>, tensor<f32>)
      -> tensor<2x3xf32>
  return %product, %quotient : tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @lerp(%start: tensor<2x3xf32>, %end: tensor<3xf32>,
    %weight: tensor<2x1xf32> {row.range = [-0.5, 1.5]}) -> tensor<2x3xf32>
    attributes {row.names = ["Lerp"], row.family = "broadcast-align"} {
  %y = vmap.lerp %start, %end, %weight
      : (tensor<2x3xf32>, tensor<3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @masked_fill(%x: tensor<2x3xf32>, %mask: tensor<3xi1>,
    %value: tensor<f32>) -> tensor<2x3xf32>
    attributes {row.names = ["MaskedFill"], row.family = "broadcast-align"} {
  %y = vmap.masked_fill %x, %mask, %value
      : (tensor<2x3xf32>, tensor<3xi1>, tensor<f32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

//===----------------------------------------------------------------------===//
// Gradients
//===----------------------------------------------------------------------===//

func.func @abs_grad(%x: tensor<2x3xf32>, %dy: tensor<2x3xf32>)
    -> tensor<2x3xf32>
    attributes {row.names = ["AbsGrad"], row.family = "broadcast-align"} {
  %dx = vmap.abs_grad %x, %dy
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %dx : tensor<2x3xf32>
}

func.func @power_grads(%y: tensor<2x3xf32> {row.range = [0.25, 2.0]},
    %dy: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["SqrtGrad", "RsqrtGrad", "ReciprocalGrad", "InvGrad"],
      row.family = "broadcast-align",
      row.op = ["vmap.sqrt_grad", "vmap.rsqrt_grad", "vmap.reciprocal_grad",
          "vmap.reciprocal_grad"]} {
  %sqrt = vmap.sqrt_grad %y, %dy
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %rsqrt = vmap.rsqrt_grad %y, %dy
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %reciprocal = vmap.reciprocal_grad %y, %dy
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %sqrt, %rsqrt, %reciprocal
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @logit_grad(%dy: tensor<2x3xf32>,
    %x: tensor<2x3xf32> {row.range = [0.1, 0.9]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["LogitGrad"], row.family = "broadcast-align"} {
  %dx = vmap.logit_grad %dy, %x
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %clamped = vmap.logit_grad %dy, %x {eps = 0.25}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %dx, %clamped : tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @maximum_grad(%x: tensor<2x3xf32>, %y: tensor<f32>,
    %dz: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<f32>)
    attributes {row.names = ["MaximumGrad"], row.family = "native-batch"} {
  %dx, %dy = vmap.maximum_grad %x, %y, %dz
      : (tensor<2x3xf32>, tensor<f32>, tensor<2x3xf32>)
      -> (tensor<2x3xf32>, tensor<f32>)
  return %dx, %dy : tensor<2x3xf32>, tensor<f32>
}

func.func @minimum_grad(%x: tensor<4x1x3xf32>, %y: tensor<2x1xf32>,
    %dz: tensor<4x2x3xf32>)
    -> (tensor<4x1x3xf32>, tensor<2x1xf32>)
    attributes {row.names = ["MinimumGrad"], row.family = "native-batch"} {
  %dx, %dy = vmap.minimum_grad %x, %y, %dz
      : (tensor<4x1x3xf32>, tensor<2x1xf32>, tensor<4x2x3xf32>)
      -> (tensor<4x1x3xf32>, tensor<2x1xf32>)
  return %dx, %dy : tensor<4x1x3xf32>, tensor<2x1xf32>
}

//===----------------------------------------------------------------------===//
// State
//===----------------------------------------------------------------------===//

func.func @assign(%variable: tensor<2x3xf32>, %value: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {
      row.names = ["Assign", "AssignAdd", "AssignSub"],
      row.family = "state-update",
      row.op = ["vmap.assign", "vmap.assign_add", "vmap.assign_sub"]} {
  %set = vmap.assign %variable, %value
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %sum = vmap.assign_add %variable, %value
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %difference = vmap.assign_sub %variable, %value
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %set, %sum, %difference
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @assign_broadcast(%variable: tensor<2x3xi32>, %value: tensor<3xi32>)
    -> (tensor<2x3xi32>, tensor<2x3xi32>)
    attributes {row.types = [i8, i16, i64]} {
  %set = vmap.assign %variable, %value
      : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  %difference = vmap.assign_sub %variable, %value
      : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  return %set, %difference : tensor<2x3xi32>, tensor<2x3xi32>
}

func.func @maximum_grad_grad(%x: tensor<2x3xf32>, %y: tensor<3xf32>, %ddx: tensor<2x3xf32>,
    %ddy: tensor<3xf32>) -> tensor<2x3xf32>
    attributes {row.names = ["MaximumGradGrad"], row.family = "elementwise", row.types = []} {
  %z = vmap.maximum_grad_grad %x, %y, %ddx, %ddy
      : (tensor<2x3xf32>, tensor<3xf32>, tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %z : tensor<2x3xf32>
}

func.func @minimum_grad_grad(%x: tensor<2x3xf32>, %y: tensor<3xf32>, %ddx: tensor<2x3xf32>,
    %ddy: tensor<3xf32>) -> tensor<2x3xf32>
    attributes {row.names = ["MinimumGradGrad"], row.family = "elementwise", row.types = []} {
  %z = vmap.minimum_grad_grad %x, %y, %ddx, %ddy
      : (tensor<2x3xf32>, tensor<3xf32>, tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %z : tensor<2x3xf32>
}

func.func @extremum_grad_grad_ties(%x: tensor<4xf32>, %y: tensor<4xf32>, %ddx: tensor<4xf32>,
    %ddy: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %high = vmap.maximum_grad_grad %x, %y, %ddx, %ddy
      : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %low = vmap.minimum_grad_grad %x, %y, %ddx, %ddy
      : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %high, %low : tensor<4xf32>, tensor<4xf32>
}
