//===- OptimizerOps.td - Optimizer primitives --------------*- tablegen -*-===//
//
// Operands come in MindSpore's order. What is an attribute there but may differ
// between examples here, such as a learning rate, follows as an operand.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_IR_OPTIMIZEROPS_TD
#define VMAP_IR_OPTIMIZEROPS_TD

include "VmapDialect/IR/MixedPrecision.td"
include "VmapDialect/IR/Primitive.td"

class Vmap_FloatOperands<list<string> names> {
  dag operands = !dag(ins, !listsplat(Vmap_FloatTensor, !size(names)), names);
}

// Takes `states` and then `others`, and gives the new states.
class Vmap_OptimizerBase<string mnemonic, list<string> states, dag others>
    : Vmap_Primitive<mnemonic, [Vmap_MixedPrecision]> {
  let arguments = !con(Vmap_FloatOperands<states>.operands, others);
  let results = !dag(outs, !listsplat(Vmap_FloatTensor, !size(states)),
                     !foreach(state, states, "new_" # state));
}

class Vmap_Optimizer<string mnemonic, list<string> states, list<string> inputs,
                     code formula, dag extra = (ins)>
    : Vmap_OptimizerBase<mnemonic, states,
                         !con(Vmap_FloatOperands<inputs>.operands, extra)> {
  let description = formula # [{
    The results are the new states, each of the type of the old one. The states
    have one shape, to which the other operands broadcast. Operands may mix f16,
    bf16 and f32.
  }];
  let inferShapesBody = "return inferUpdate(infer, " # !size(states) # ");";
}

//===----------------------------------------------------------------------===//
// Gradient descent
//===----------------------------------------------------------------------===//

def Vmap_GradientDescentOp : Vmap_Optimizer<"gradient_descent", ["var"],
    ["lr", "grad"], [{
    ```
    var -= lr * grad
    ```
}]> {
  let summary = "One step of gradient descent";
}

def Vmap_ProximalGradientDescentOp : Vmap_Optimizer<"proximal_gradient_descent",
    ["var"], ["lr", "l1", "l2", "grad"], [{
    ```
    p = var - lr * grad
    var = sign(p) * max(|p| - lr * l1, 0) / (1 + lr * l2)
    ```
}]> {
  let summary = "One step of gradient descent with L1 and L2 penalties";
}

def Vmap_PowerSignOp : Vmap_Optimizer<"power_sign", ["var", "m"],
    ["lr", "logbase", "sign_decay", "beta", "grad"], [{
    ```
    m = beta * m + (1 - beta) * grad
    var -= lr * exp(logbase * sign_decay * sign(grad) * sign(m)) * grad
    ```
}]> {
  let summary = "One step of PowerSign";
}

//===----------------------------------------------------------------------===//
// The Adam family
//===----------------------------------------------------------------------===//

defvar Vmap_AdamInputs =
    ["beta1_power", "beta2_power", "lr", "beta1", "beta2", "epsilon", "grad"];

def Vmap_AdamOp : Vmap_Optimizer<"adam", ["var", "m", "v"], Vmap_AdamInputs, [{
    ```
    m = beta1 * m + (1 - beta1) * grad
    v = beta2 * v + (1 - beta2) * grad^2
    var -= lr * sqrt(1 - beta2_power) / (1 - beta1_power) * m / (sqrt(v) + epsilon)
    ```

    At step `t`, counted from 1, the powers are `beta1^t` and `beta2^t`. With
    `use_nesterov`, the last line has `beta1 * m + (1 - beta1) * grad` for `m`.
}], (ins Vmap_Flag<"false">:$use_nesterov)> {
  let summary = "One step of Adam";
}

def Vmap_AmsgradOp : Vmap_Optimizer<"amsgrad", ["var", "m", "v", "v_max"],
    Vmap_AdamInputs, [{
    Like `vmap.adam`, but with `v_max = max(v_max, v)` in place of `v` in the
    update of `var`. MindSpore's defaults are 0.9 for `beta1`, 0.999 for `beta2`
    and 1e-8 for `epsilon`.
}]> {
  let summary = "One step of Adam that keeps the largest second moment";
}

def Vmap_AdamaxOp : Vmap_Optimizer<"adamax", ["var", "m", "v"],
    ["beta1_power", "lr", "beta1", "beta2", "epsilon", "grad"], [{
    ```
    m = beta1 * m + (1 - beta1) * grad
    v = max(beta2 * v, |grad|)
    var -= lr / (1 - beta1_power) * m / (v + epsilon)
    ```
}]> {
  let summary = "One step of AdaMax";
}

//===----------------------------------------------------------------------===//
// Moving averages of squared gradients
//===----------------------------------------------------------------------===//

def Vmap_AdadeltaOp : Vmap_Optimizer<"adadelta",
    ["var", "accum", "accum_update"], ["lr", "rho", "epsilon", "grad"], [{
    ```
    accum = rho * accum + (1 - rho) * grad^2
    update = sqrt(accum_update + epsilon) / sqrt(accum + epsilon) * grad
    accum_update = rho * accum_update + (1 - rho) * update^2
    var -= lr * update
    ```
}]> {
  let summary = "One step of Adadelta";
}

def Vmap_RmsPropOp : Vmap_Optimizer<"rms_prop",
    ["var", "mean_square", "moment"],
    ["lr", "grad", "decay", "momentum", "epsilon"], [{
    ```
    mean_square = decay * mean_square + (1 - decay) * grad^2
    moment = momentum * moment + lr * grad / sqrt(mean_square + epsilon)
    var -= moment
    ```
}]> {
  let summary = "One step of RMSProp";
}

def Vmap_CenteredRmsPropOp : Vmap_Optimizer<"centered_rms_prop",
    ["var", "mean_grad", "mean_square", "moment"],
    ["grad", "lr", "decay", "momentum", "epsilon"], [{
    ```
    mean_grad = decay * mean_grad + (1 - decay) * grad
    mean_square = decay * mean_square + (1 - decay) * grad^2
    moment = momentum * moment + lr * grad / sqrt(mean_square - mean_grad^2 + epsilon)
    var -= moment
    ```
}]> {
  let summary = "One step of RMSProp that divides by the gradient's deviation";
}

//===----------------------------------------------------------------------===//
// Sums of squared gradients
//===----------------------------------------------------------------------===//

def Vmap_AdagradOp : Vmap_Optimizer<"adagrad", ["var", "accum"],
    ["lr", "grad", "epsilon"], [{
    ```
    accum += grad^2
    var -= lr * grad / (sqrt(accum) + epsilon)
    ```

    With `update_slots = false`, `accum` stays as it is.
}], (ins Vmap_Flag<"true">:$update_slots)> {
  let summary = "One step of Adagrad";
}

def Vmap_ProximalAdagradOp : Vmap_Optimizer<"proximal_adagrad",
    ["var", "accum"], ["lr", "l1", "l2", "grad"], [{
    `accum += grad^2`, and then `vmap.proximal_gradient_descent` at the rate
    `lr / sqrt(accum)`.
}]> {
  let summary = "One step of Adagrad with L1 and L2 penalties";
}

def Vmap_AdagradDaOp : Vmap_Optimizer<"adagrad_da",
    ["var", "grad_sum", "accum"], ["grad", "lr", "l1", "l2"], [{
    ```
    grad_sum += grad
    accum += grad^2
    shrunk = sign(grad_sum) * max(|grad_sum| - max(l1, 0) * step, 0)
    var = -lr * shrunk / (l2 * step * lr + sqrt(accum))
    ```
}], (ins Vmap_IntegerTensor:$step)> {
  let summary = "One step of Adagrad with dual averaging";
}

def Vmap_FtrlOp : Vmap_Optimizer<"ftrl", ["var", "accum", "linear"],
    ["grad", "lr", "l1", "l2", "lr_power"], [{
    ```
    before = accum^-lr_power
    accum += grad^2
    after = accum^-lr_power
    linear += grad - (after - before) / lr * var
    var = |linear| <= l1 ? 0 : (sign(linear) * l1 - linear) / (after / lr + 2 * l2)
    ```
}]> {
  let summary = "One step of follow-the-regularised-leader";
}

//===----------------------------------------------------------------------===//
// Sparse updates
//===----------------------------------------------------------------------===//

class Vmap_SparseOptimizer<string dense, list<string> states,
                           list<string> scalars, dag attrs = (ins)>
    : Vmap_OptimizerBase<"sparse_" # dense, states,
        !con((ins Vmap_FloatTensor:$grad, Vmap_IndexTensor:$indices),
             Vmap_FloatOperands<scalars>.operands, attrs,
             (ins Vmap_Int<"0">:$batch_rank))> {
  let summary = "One step of " # dense # " on some rows";
  let description = [{
    Applies `vmap.}] # dense # [{` to the row `indices[i]` of the states, with the
    gradient `grad[i]`, and gives the new states. The states are `[V, ...]`,
    `grad` is `[N, ...]`, `indices` is `[N]`, and the others have rank 0.

    A repeated index takes one step for each time it occurs, in order. An index
    outside `[0, V)` is skipped.
  }];
  let inferShapesBody =
      "return inferSparseUpdate(infer, " # !size(states) #
      ", op.getBatchRank());";
}

def Vmap_SparseAdagradOp : Vmap_SparseOptimizer<"adagrad", ["var", "accum"],
    ["lr", "epsilon"], (ins Vmap_Flag<"true">:$update_slots)>;

def Vmap_SparseFtrlOp : Vmap_SparseOptimizer<"ftrl", ["var", "accum", "linear"],
    ["lr", "l1", "l2", "lr_power"]>;

#endif // VMAP_IR_OPTIMIZEROPS_TD
