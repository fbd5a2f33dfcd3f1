//===- MixedPrecision.td - Operands of several float types -*- tablegen -*-===//

#ifndef VMAP_IR_MIXEDPRECISION_TD
#define VMAP_IR_MIXEDPRECISION_TD

include "mlir/IR/OpBase.td"

class Vmap_HasOperandOf<string elementTypes> : CPred<
    "::llvm::any_of($_op.getOperands(), [](::mlir::Value operand) {"
    "  return ::llvm::isa<" # elementTypes # ">("
    "      ::mlir::getElementTypeOrSelf(operand));"
    "})">;

// f16, bf16 and f32 are all computed in f32, so an op may mix them: weights of
// 16 bits usually come with statistics and hyperparameters of 32.
def Vmap_MixedPrecision : PredOpTrait<
    "f64 is not mixed with narrower floats",
    Neg<And<[Vmap_HasOperandOf<"::mlir::Float64Type">,
             Vmap_HasOperandOf<"::mlir::Float16Type, ::mlir::BFloat16Type, "
                               "::mlir::Float32Type">]>>>;

#endif // VMAP_IR_MIXEDPRECISION_TD
