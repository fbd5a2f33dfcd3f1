//===- PaddingOps.td - Padding primitives ------------------*- tablegen -*-===//

#ifndef VMAP_IR_PADDINGOPS_TD
#define VMAP_IR_PADDINGOPS_TD

include "VmapDialect/IR/Window.td"

def Vmap_PadOp : Vmap_Primitive<"pad", [SameOperandsElementType]> {
  let summary = "Extends or crops each axis at its ends";
  let description = [{
    Adds `low[i]` elements before axis `i` and `high[i]` after it. A negative
    amount removes elements, but no more than there are.

    | `mode` | `1 2 3` padded by 2 | an extent `n` is padded by at most |
    |---|---|---|
    | `"constant"` | `0 0 1 2 3 0 0` | any amount |
    | `"edge"` | `1 1 1 2 3 3 3` | any amount, unless `n` is 0 |
    | `"reflect"` | `3 2 1 2 3 2 1` | `n - 1` |
    | `"symmetric"` | `2 1 1 2 3 3 2` | `n` |
    | `"circular"` | `2 3 1 2 3 1 2` | `n` |

    Circular padding repeats what is left after cropping; the other modes pad
    first. Constant padding is `value`, which broadcasts to the result, or 0
    without it.

    ```mlir
    %y = vmap.pad %x, %value {low = array<i64: 0, 1>, high = array<i64: 2, -1>}
        : (tensor<2x3xf32>, tensor<f32>) -> tensor<4x3xf32>
    ```
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Optional<Vmap_Tensor>:$value,
    DenseI64ArrayAttr:$low,
    DenseI64ArrayAttr:$high,
    Vmap_Choice<["constant", "edge", "reflect", "symmetric", "circular"]>:$mode
  );
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_MirrorPadGradOp : Vmap_Primitive<"mirror_pad_grad"> {
  let summary = "Gradient of `vmap.pad` with a mirror";
  let description = [{
    Adds each element of the padding of `grad` to the element that it mirrors,
    and cuts the padding off. The attributes are those of the `vmap.pad`, but no
    amount may be negative.
  }];
  let arguments = (ins
    Vmap_NumberTensor:$grad,
    Vmap_PaddingAttr:$low,
    Vmap_PaddingAttr:$high,
    Vmap_Choice<["reflect", "symmetric"]>:$mode
  );
  let results = (outs Vmap_NumberTensor:$result);
}

#endif // VMAP_IR_PADDINGOPS_TD
