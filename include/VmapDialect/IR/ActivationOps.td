//===- ActivationOps.td - Activation primitives ------------*- tablegen -*-===//

#ifndef VMAP_IR_ACTIVATIONOPS_TD
#define VMAP_IR_ACTIVATIONOPS_TD

include "VmapDialect/IR/Primitive.td"

def Vmap_ReluOp : Vmap_ElementwisePrimitive<"relu"> {
  let summary = "Rectified linear unit";
  let description = "`max(x, 0)`.";
  let arguments = (ins Vmap_NumberTensor:$input);
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_GeluOp : Vmap_ElementwisePrimitive<"gelu"> {
  let summary = "Gaussian error linear unit, in its tanh form";
  let description = "`x/2 * (1 + tanh(sqrt(2/pi) * (x + 0.044715 * x^3)))`.";
  let arguments = (ins Vmap_FloatTensor:$input);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_SoftmaxOp : Vmap_Primitive<"softmax"> {
  let summary = "Normalised exponentials along an axis";
  let description = [{
    `exp(x) / sum(exp(x))` along `axis`, which is the last by default.

    ```mlir
    %p = vmap.softmax %x {axis = 0} : (tensor<4x3xf32>) -> tensor<4x3xf32>
    ```
  }];
  let arguments = (ins Vmap_FloatTensor:$input, Vmap_Int<"-1">:$axis);
  let results = (outs Vmap_FloatTensor:$result);
}

#endif // VMAP_IR_ACTIVATIONOPS_TD
