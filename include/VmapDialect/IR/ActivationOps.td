//===- ActivationOps.td - Activation primitives ------------*- tablegen -*-===//

#ifndef VMAP_IR_ACTIVATIONOPS_TD
#define VMAP_IR_ACTIVATIONOPS_TD

include "VmapDialect/IR/Primitive.td"

class Vmap_Activation<string mnemonic, dag attrs = (ins),
                      Type tensor = Vmap_FloatTensor>
    : Vmap_ElementwisePrimitive<mnemonic> {
  let arguments = !con((ins tensor:$input), attrs);
  let results = (outs tensor:$result);
}

// Takes the gradient of an activation's result and the activation's input, and
// gives the gradient of that input.
class Vmap_ActivationGrad<string mnemonic, dag attrs = (ins),
                          Type tensor = Vmap_FloatTensor>
    : Vmap_ElementwisePrimitive<mnemonic> {
  let arguments = !con((ins tensor:$grad, tensor:$input), attrs);
  let results = (outs tensor:$result);
}

//===----------------------------------------------------------------------===//
// Rectifiers
//===----------------------------------------------------------------------===//

def Vmap_ReluOp : Vmap_Activation<"relu", (ins), Vmap_NumberTensor> {
  let summary = "Rectified linear unit";
  let description = "`max(x, 0)`. A NaN stays NaN.";
}

def Vmap_ReluGradOp
    : Vmap_ActivationGrad<"relu_grad", (ins), Vmap_NumberTensor> {
  let summary = "Gradient of relu";
  let description = [{
    `grad` where `x > 0`, and 0 elsewhere. `x` may be the input of the relu or
    its result.
  }];
}

def Vmap_Relu6Op : Vmap_Activation<"relu6"> {
  let summary = "Rectified linear unit, capped at 6";
  let description = "`min(max(x, 0), 6)`. A NaN stays NaN.";
}

def Vmap_Relu6GradOp : Vmap_ActivationGrad<"relu6_grad"> {
  let summary = "Gradient of relu6";
  let description = "`grad` where `0 < x <= 6`, and 0 elsewhere.";
}

def Vmap_EluOp : Vmap_Activation<"elu", (ins Vmap_Real<"1.0">:$alpha)> {
  let summary = "Exponential linear unit";
  let description = "`x` where `x > 0`, and `alpha * (exp(x) - 1)` elsewhere.";
}

def Vmap_CeluOp : Vmap_Activation<"celu", (ins Vmap_Real<"1.0">:$alpha)> {
  let summary = "Continuously differentiable exponential linear unit";
  let description = [{
    `x` where `x > 0`, and `alpha * (exp(x / alpha) - 1)` elsewhere. `alpha`
    must not be 0.
  }];
  let inferShapesBody = "";
}

def Vmap_SeluOp : Vmap_Activation<"selu"> {
  let summary = "Scaled exponential linear unit";
  let description = "`1.0507... * elu(x)`, with `alpha = 1.6732...`.";
}

//===----------------------------------------------------------------------===//
// Smooth activations
//===----------------------------------------------------------------------===//

defvar Vmap_GeluAttrs =
    (ins Vmap_Choice<["tanh", "sigmoid", "none"]>:$approximation);

def Vmap_GeluOp : Vmap_Activation<"gelu", Vmap_GeluAttrs> {
  let summary = "Gaussian error linear unit";
  let description = [{
    `x * P(x)`, where `P` is the normal distribution function or an
    approximation of it:

    | `approximation` | `P(x)` |
    |---|---|
    | `"tanh"`, the default | `(1 + tanh(sqrt(2/pi) * (x + 0.044715 * x^3))) / 2` |
    | `"sigmoid"` | `sigmoid(1.702 * x)` |
    | `"none"` | `(1 + erf(x / sqrt(2))) / 2` |
  }];
}

def Vmap_GeluGradOp : Vmap_ActivationGrad<"gelu_grad", Vmap_GeluAttrs> {
  let summary = "Gradient of gelu";
  let description = "`grad * (P(x) + x * P'(x))`, with the `P` of `vmap.gelu`.";
}

def Vmap_SigmoidOp : Vmap_Activation<"sigmoid"> {
  let summary = "Logistic function";
  let description = "`1 / (1 + exp(-x))`.";
}

def Vmap_TanhGradOp : Vmap_ElementwisePrimitive<"tanh_grad"> {
  let summary = "Gradient of math.tanh";
  let description = [{
    `grad * (1 - y^2)`. The first operand is `y`, the result of the tanh.
  }];
  let arguments = (ins Vmap_FloatTensor:$output, Vmap_FloatTensor:$grad);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_SoftplusOp : Vmap_Activation<"softplus"> {
  let summary = "Smooth rectifier";
  let description = "`log(1 + exp(x))`, computed so that it cannot overflow.";
}

def Vmap_SoftplusGradOp : Vmap_ActivationGrad<"softplus_grad"> {
  let summary = "Gradient of softplus";
  let description = "`grad * sigmoid(x)`.";
}

def Vmap_SoftsignOp : Vmap_Activation<"softsign"> {
  let summary = "Smooth sign";
  let description = "`x / (1 + |x|)`.";
}

def Vmap_MishOp : Vmap_Activation<"mish"> {
  let summary = "Mish activation";
  let description = "`x * tanh(softplus(x))`.";
}

//===----------------------------------------------------------------------===//
// Piecewise activations
//===----------------------------------------------------------------------===//

def Vmap_HardSigmoidOp : Vmap_Activation<"hard_sigmoid"> {
  let summary = "Piecewise linear sigmoid";
  let description = "`relu6(x + 3) / 6`.";
}

def Vmap_HardSwishOp : Vmap_Activation<"hard_swish"> {
  let summary = "Piecewise quadratic swish";
  let description = "`x * hard_sigmoid(x)`.";
}

def Vmap_HardSwishGradOp : Vmap_ActivationGrad<"hard_swish_grad"> {
  let summary = "Gradient of hard_swish";
  let description = [{
    0 where `x < -3`, `grad` where `x > 3`, and `grad * (2 * x + 3) / 6`
    elsewhere.
  }];
}

defvar Vmap_ShrinkAttrs = (ins Vmap_Real<"0.5">:$lambda);
defvar Vmap_ShrinkShapes = [{
  if (!(op.getLambda() >= 0))
    return infer.emitError() << "lambda must not be negative";
  return infer.addElementwiseResult();
}];

let inferShapesBody = Vmap_ShrinkShapes in {
def Vmap_HardShrinkOp : Vmap_Activation<"hard_shrink", Vmap_ShrinkAttrs> {
  let summary = "Zeroes small values";
  let description = "0 where `|x| <= lambda`, and `x` elsewhere.";
}

def Vmap_SoftShrinkOp : Vmap_Activation<"soft_shrink", Vmap_ShrinkAttrs> {
  let summary = "Moves values towards zero";
  let description =
      "0 where `|x| <= lambda`, and `x - sign(x) * lambda` elsewhere.";
}

def Vmap_ShrinkGradOp : Vmap_ActivationGrad<"shrink_grad", Vmap_ShrinkAttrs> {
  let summary = "Gradient of hard_shrink and of soft_shrink";
  let description = "0 where `|x| <= lambda`, and `grad` elsewhere.";
}
}

//===----------------------------------------------------------------------===//
// Softmax
//===----------------------------------------------------------------------===//

class Vmap_SoftmaxLike<string mnemonic> : Vmap_Primitive<mnemonic> {
  let arguments = (ins Vmap_FloatTensor:$input, Vmap_Int<"-1">:$axis);
  let results = (outs Vmap_FloatTensor:$result);
  let inferShapesBody = [{
    if (failed(infer.requireAxis(op.getAxis(), op.getInput().getRank())))
      return failure();
    return infer.addResult(op.getInput());
  }];
}

def Vmap_SoftmaxOp : Vmap_SoftmaxLike<"softmax"> {
  let summary = "Normalised exponentials along an axis";
  let description = [{
    `exp(x) / sum(exp(x))` along `axis`, which is the last by default. Large
    inputs do not overflow, and an input of minus infinity gives 0.

    ```mlir
    %p = vmap.softmax %x {axis = 0} : (tensor<4x3xf32>) -> tensor<4x3xf32>
    ```
  }];
}

def Vmap_LogSoftmaxOp : Vmap_SoftmaxLike<"log_softmax"> {
  let summary = "Logarithm of softmax";
  let description = [{
    `x - log(sum(exp(x)))` along `axis`, which is the last by default. It stays
    finite where the softmax would round to 0.
  }];
}

def Vmap_LogSoftmaxGradOp
    : Vmap_Primitive<"log_softmax_grad", [SameOperandsElementType]> {
  let summary = "Gradient of log_softmax";
  let description = [{
    `grad - exp(y) * sum(grad)` along `axis`. The first operand is `y`, the
    result of the log_softmax, and `grad` has its shape.
  }];
  let arguments = (ins Vmap_FloatTensor:$output, Vmap_FloatTensor:$grad,
                       Vmap_Int<"-1">:$axis);
  let results = (outs Vmap_FloatTensor:$result);
}

#endif // VMAP_IR_ACTIVATIONOPS_TD
