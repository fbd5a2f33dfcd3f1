//===- ArithmeticOps.td - Arithmetic primitives ------------*- tablegen -*-===//
//
// Only what `arith` and `math` have no single op for.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_IR_ARITHMETICOPS_TD
#define VMAP_IR_ARITHMETICOPS_TD

include "VmapDialect/IR/Primitive.td"

//===----------------------------------------------------------------------===//
// One operand
//===----------------------------------------------------------------------===//

def Vmap_CastOp : Vmap_Primitive<"cast"> {
  let summary = "Converts to another element type";
  let description = [{
    Integers are signed, and wrap when they narrow. A float becomes an integer
    by rounding towards zero; unlike `arith.fptosi`, it saturates, and NaN gives
    0. An `i1` is 0 or 1, and everything but 0 is true.

    ```mlir
    %n = vmap.cast %x {dtype = i32} : (tensor<4xf32>) -> tensor<4xi32>
    ```
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    TypeAttrOf<AnyTypeOf<[Vmap_Float, Vmap_Integer, I1]>>:$dtype
  );
  let results = (outs Vmap_Tensor:$result);
  let inferShapesBody = "return infer.addElementwiseResult(op.getDtype());";
}

def Vmap_SignOp : Vmap_ElementwisePrimitive<"sign"> {
  let summary = "The sign of a number";
  let description = "-1, 0 or 1. NaN stays NaN.";
  let arguments = (ins Vmap_NumberTensor:$input);
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_RoundOp : Vmap_Primitive<"round"> {
  let summary = "Rounds to a number of decimal places, halves to even";
  let description = [{
    `roundeven(x * 10^decimals) / 10^decimals`. `decimals` is 0 by default, and
    may be negative for floats. Integers stay as they are.
  }];
  let arguments = (ins Vmap_NumberTensor:$input, Vmap_Int<"0">:$decimals);
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_LogitOp : Vmap_ElementwisePrimitive<"logit"> {
  let summary = "The inverse of the sigmoid";
  let description = [{
    `log(x / (1 - x))`, after `x` is clamped to `[eps, 1 - eps]`. A negative
    `eps`, the default, clamps nothing, so that `x` outside `[0, 1]` gives NaN.
  }];
  let arguments = (ins Vmap_FloatTensor:$input, Vmap_Real<"-1.0">:$eps);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_EpsOp : Vmap_ElementwisePrimitive<"eps"> {
  let summary = "The machine epsilon of a tensor's element type";
  let description = [{
    Each element is the distance from 1 to the next larger number. Only the type
    and shape of `like` matter.
  }];
  let arguments = (ins Vmap_FloatTensor:$like);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_DataFormatDimMapOp : Vmap_ElementwisePrimitive<"data_format_dim_map"> {
  let summary = "Translates axis numbers from one image layout to another";
  let description = [{
    Each element, modulo 4, is an axis of `dst_format` (`NCHW` by default). The
    result is the axis with the same letter in `src_format` (`NHWC` by default),
    so the defaults turn `[0, 1, 2, 3]` into `[0, 3, 1, 2]`. That is MindSpore's
    direction, and the opposite of TensorFlow's.
  }];
  let arguments = (ins
    Vmap_IntegerTensor:$input,
    Vmap_Choice<["NHWC", "NCHW"]>:$src_format,
    Vmap_Choice<["NCHW", "NHWC"]>:$dst_format
  );
  let results = (outs Vmap_IntegerTensor:$result);
}

//===----------------------------------------------------------------------===//
// Several operands, which broadcast
//===----------------------------------------------------------------------===//

class Vmap_BinaryPrimitive<string mnemonic, Type type>
    : Vmap_ElementwisePrimitive<mnemonic> {
  let arguments = (ins type:$x, type:$y);
  let results = (outs type:$result);
}

def Vmap_TruncateDivOp
    : Vmap_BinaryPrimitive<"truncate_div", Vmap_NumberTensor> {
  let summary = "Divides, and rounds towards zero";
  let description = [{
    `trunc(x / y)`. It never traps: an integer divided by 0 gives the largest or
    the smallest integer according to its sign, `0 / 0` gives 0, and the
    smallest integer divided by -1 wraps.
  }];
}

def Vmap_FloorDivOp : Vmap_BinaryPrimitive<"floor_div", Vmap_NumberTensor> {
  let summary = "Divides, and rounds down";
  let description = [{
    The floor of the exact quotient, like `x // y` in NumPy: 1 divided by 0.1 is
    9, because the float 0.1 is more than a tenth. Integers divide by 0 and
    overflow as in `vmap.truncate_div`.
  }];
}

def Vmap_FloorModOp : Vmap_BinaryPrimitive<"floor_mod", Vmap_NumberTensor> {
  let summary = "The remainder of a division that rounds down";
  let description = [{
    `x - floor_div(x, y) * y`, which has the sign of `y`. Where `y` is 0 it is
    NaN for floats and 0 for integers. For the sign of `x`, use `arith.remf` or
    `arith.remsi`.
  }];
}

def Vmap_XdivyOp : Vmap_BinaryPrimitive<"xdivy", Vmap_FloatTensor> {
  let summary = "Divides, but keeps zeros";
  let description = "`x / y`, and 0 where `x` is 0, whatever `y` is.";
}

def Vmap_XlogyOp : Vmap_BinaryPrimitive<"xlogy", Vmap_FloatTensor> {
  let summary = "Multiplies by a logarithm, but keeps zeros";
  let description = "`x * log(y)`, and 0 where `x` is 0, whatever `y` is.";
}

class Vmap_ComparisonPrimitive<string mnemonic>
    : Vmap_Primitive<mnemonic, [SameOperandsElementType]> {
  let results = (outs Vmap_BoolTensor:$result);
  let inferShapesBody = [{
    return infer.addElementwiseResult(
        ::mlir::IntegerType::get(infer.getContext(), 1));
  }];
}

def Vmap_IsCloseOp : Vmap_ComparisonPrimitive<"is_close"> {
  let summary = "Whether two numbers agree to a tolerance";
  let description = [{
    `|x - y| <= atol + rtol * |y|`, by default with `rtol` 1e-5 and `atol` 1e-8.
    An infinity is close only to itself. Two NaNs are close unless `equal_nan`
    is false. Integers are compared as `f64`.
  }];
  let arguments = (ins
    Vmap_Tensor:$x,
    Vmap_Tensor:$y,
    Vmap_Real<"1e-5">:$rtol,
    Vmap_Real<"1e-8">:$atol,
    Vmap_Flag<"true">:$equal_nan
  );
}

def Vmap_ApproximateEqualOp : Vmap_ComparisonPrimitive<"approximate_equal"> {
  let summary = "Whether two numbers differ by less than a tolerance";
  let description = "`|x - y| < tolerance`, which is 1e-5 by default.";
  let arguments = (ins
    Vmap_FloatTensor:$x,
    Vmap_FloatTensor:$y,
    Vmap_Real<"1e-5">:$tolerance
  );
}

def Vmap_AddNOp : Vmap_ElementwisePrimitive<"add_n"> {
  let summary = "The sum of one or more tensors";
  let description = "Adds from left to right.";
  let arguments = (ins Variadic<Vmap_NumberTensor>:$inputs);
  let results = (outs Vmap_NumberTensor:$result);
}

class Vmap_AddScaledPrimitive<string mnemonic>
    : Vmap_ElementwisePrimitive<mnemonic> {
  let arguments = (ins
    Vmap_NumberTensor:$input,
    Vmap_NumberTensor:$x,
    Vmap_NumberTensor:$y,
    Vmap_NumberTensor:$scale
  );
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_AddcmulOp : Vmap_AddScaledPrimitive<"addcmul"> {
  let summary = "Adds a scaled product";
  let description = "`input + scale * x * y`.";
}

def Vmap_AddcdivOp : Vmap_AddScaledPrimitive<"addcdiv"> {
  let summary = "Adds a scaled quotient";
  let description = [{
    `input + scale * x / y`. Integers divide last, as in `vmap.truncate_div`.
  }];
}

def Vmap_LerpOp : Vmap_ElementwisePrimitive<"lerp"> {
  let summary = "Linear interpolation";
  let description = [{
    `start + weight * (end - start)`, and exactly `end` at a weight of 1.
  }];
  let arguments = (ins
    Vmap_FloatTensor:$start,
    Vmap_FloatTensor:$end,
    Vmap_FloatTensor:$weight
  );
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_MaskedFillOp : Vmap_Primitive<"masked_fill",
    [AllElementTypesMatch<["input", "value"]>]> {
  let summary = "Replaces the elements that a mask selects";
  let description = [{
    `value` where `mask` is true, and `input` elsewhere. All three broadcast,
    which the operands of `arith.select` do not.
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_BoolTensor:$mask,
    Vmap_Tensor:$value
  );
  let results = (outs Vmap_Tensor:$result);
  let inferShapesBody = "return infer.addElementwiseResult();";
}

//===----------------------------------------------------------------------===//
// Gradients
//===----------------------------------------------------------------------===//

def Vmap_AbsGradOp : Vmap_ElementwisePrimitive<"abs_grad"> {
  let summary = "The gradient of the absolute value";
  let description = "`dy` where `x > 0`, `-dy` where `x < 0`, and otherwise 0.";
  let arguments = (ins Vmap_NumberTensor:$x, Vmap_NumberTensor:$dy);
  let results = (outs Vmap_NumberTensor:$dx);
}

class Vmap_GradFromResultPrimitive<string mnemonic>
    : Vmap_ElementwisePrimitive<mnemonic> {
  let arguments = (ins Vmap_FloatTensor:$y, Vmap_FloatTensor:$dy);
  let results = (outs Vmap_FloatTensor:$dx);
}

def Vmap_SqrtGradOp : Vmap_GradFromResultPrimitive<"sqrt_grad"> {
  let summary = "The gradient of `y = sqrt(x)`";
  let description = "`dy / (2 * y)`.";
}

def Vmap_RsqrtGradOp : Vmap_GradFromResultPrimitive<"rsqrt_grad"> {
  let summary = "The gradient of `y = 1 / sqrt(x)`";
  let description = "`-dy * y^3 / 2`.";
}

def Vmap_ReciprocalGradOp : Vmap_GradFromResultPrimitive<"reciprocal_grad"> {
  let summary = "The gradient of `y = 1 / x`";
  let description = "`-dy * y^2`.";
}

def Vmap_LogitGradOp : Vmap_ElementwisePrimitive<"logit_grad"> {
  let summary = "The gradient of `vmap.logit`";
  let description = [{
    `dy / (x * (1 - x))`. It is 0 outside `[eps, 1 - eps]` or, if `eps` is
    negative, as by default, NaN outside `[0, 1]`.
  }];
  let arguments = (ins
    Vmap_FloatTensor:$dy,
    Vmap_FloatTensor:$x,
    Vmap_Real<"-1.0">:$eps
  );
  let results = (outs Vmap_FloatTensor:$dx);
}

class Vmap_ExtremumGradPrimitive<string name, string winner>
    : Vmap_Primitive<name # "_grad", [SameOperandsElementType]> {
  let summary = "The gradients of the elementwise " # name;
  let description = [{
    `gradient` goes to the }] # winner # [{ of `x` and `y`, and half of it to
    each if neither is; integer halves round towards zero. The operands
    broadcast, and each result is summed back to the shape of its operand. A
    result that is not used is not computed.
  }];
  let arguments = (ins
    Vmap_NumberTensor:$x,
    Vmap_NumberTensor:$y,
    Vmap_NumberTensor:$gradient,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_NumberTensor:$dx, Vmap_NumberTensor:$dy);
  let inferShapesBody = "return inferExtremumGrad(infer, op.getBatchRank());";
}

def Vmap_MaximumGradOp : Vmap_ExtremumGradPrimitive<"maximum", "larger">;
def Vmap_MinimumGradOp : Vmap_ExtremumGradPrimitive<"minimum", "smaller">;

class Vmap_ExtremumGradGradPrimitive<string name, string winner>
    : Vmap_ElementwisePrimitive<name # "_grad_grad"> {
  let summary = "The gradient of `vmap." # name # "_grad`";
  let description = [{
    Takes the gradients of that op's results, and gives that of its `gradient`:
    `ddx` where `x` is the }] # winner # [{, `ddy` where `y` is, and half of each
    if neither is. Those of `x` and `y` are 0, and are no results.
  }];
  let arguments = (ins
    Vmap_NumberTensor:$x,
    Vmap_NumberTensor:$y,
    Vmap_NumberTensor:$ddx,
    Vmap_NumberTensor:$ddy
  );
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_MaximumGradGradOp
    : Vmap_ExtremumGradGradPrimitive<"maximum", "larger">;
def Vmap_MinimumGradGradOp
    : Vmap_ExtremumGradGradPrimitive<"minimum", "smaller">;

//===----------------------------------------------------------------------===//
// State
//===----------------------------------------------------------------------===//

class Vmap_AssignPrimitive<string mnemonic, string formula>
    : Vmap_Primitive<mnemonic, [SameOperandsElementType]> {
  let description = [{
    Returns the new state, `}] # formula # [{`. `value` broadcasts to the shape
    of `variable`. Bufferization reuses the memory of `variable` if nothing
    reads it afterwards.
  }];
  let arguments = (ins Vmap_NumberTensor:$variable, Vmap_NumberTensor:$value);
  let results = (outs Vmap_NumberTensor:$result);
  let inferShapesBody =
      "return inferAssignment(infer, op.getVariable(), op.getValue());";
}

def Vmap_AssignOp : Vmap_AssignPrimitive<"assign", "value"> {
  let summary = "Replaces a variable";
  let arguments = (ins Vmap_Tensor:$variable, Vmap_Tensor:$value);
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_AssignAddOp : Vmap_AssignPrimitive<"assign_add", "variable + value"> {
  let summary = "Adds to a variable";
}

def Vmap_AssignSubOp : Vmap_AssignPrimitive<"assign_sub", "variable - value"> {
  let summary = "Subtracts from a variable";
}

#endif // VMAP_IR_ARITHMETICOPS_TD
