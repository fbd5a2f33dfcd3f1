//===- ReductionOps.td - Reduction primitives --------------*- tablegen -*-===//

#ifndef VMAP_IR_REDUCTIONOPS_TD
#define VMAP_IR_REDUCTIONOPS_TD

include "VmapDialect/IR/Primitive.td"

//===----------------------------------------------------------------------===//
// Sums and their kin
//===----------------------------------------------------------------------===//

defvar reducedAxes = (ins
  OptionalAttr<DenseI64ArrayAttr>:$axes,
  Vmap_Flag<"false">:$keep_dims
);

def Vmap_ReduceOp : Vmap_Primitive<"reduce"> {
  let summary = "Sum, product, mean, maximum, minimum, all or any over axes";
  let description = [{
    Without `axes` it reduces over every axis, and with an empty list over none.
    `keep_dims` leaves the reduced axes with extent 1.

    | `kind` | of no elements | remarks |
    |---|---|---|
    | `sum` (default) | 0 | Integers wrap. Long sums of floats use `f64`. |
    | `prod` | 1 | Integers wrap. |
    | `mean` | NaN, or the integer 0 | Integers round towards zero. |
    | `max`, `min` | the lowest or highest value | NaN propagates. |
    | `all`, `any` | true, false | Everything but 0 is true. Gives `i1`. |

    ```mlir
    %m = vmap.reduce %x {kind = "mean", axes = array<i64: 0, -1>}
        : (tensor<2x3x4xf32>) -> tensor<3xf32>
    ```
  }];
  let arguments = !con((ins
    Vmap_Tensor:$input,
    Vmap_Choice<["sum", "prod", "mean", "max", "min", "all", "any"]>:$kind
  ), reducedAxes);
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_ReduceStdOp : Vmap_Primitive<"reduce_std"> {
  let summary = "Standard deviation and mean over axes";
  let description = [{
    The squared deviations of `n` elements are divided by `n - 1` or, if
    `unbiased` is false, by `n`. Too few elements give NaN. `axes` and
    `keep_dims` are as in `vmap.reduce`.
  }];
  let arguments = !con((ins Vmap_FloatTensor:$input), reducedAxes,
                       (ins Vmap_Flag<"true">:$unbiased));
  let results = (outs Vmap_FloatTensor:$deviation, Vmap_FloatTensor:$mean);
}

def Vmap_LpNormOp : Vmap_Primitive<"lp_norm"> {
  let summary = "The p-norm over axes";
  let description = [{
    `max(sum(|x|^p)^(1/p), epsilon)`, by default with `p` 2 and `epsilon` 1e-12.
    The 0-norm counts the elements that are not 0. `axes` and `keep_dims` are as
    in `vmap.reduce`.
  }];
  let arguments = !con((ins Vmap_FloatTensor:$input), reducedAxes,
                       (ins Vmap_Int<"2">:$p, Vmap_Real<"1e-12">:$epsilon));
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_SquareSumAllOp
    : Vmap_Primitive<"square_sum_all", [SameOperandsElementType]> {
  let summary = "The sums of the squares of two tensors";
  let description = "`sum(x^2)` and `sum(y^2)`, each over all axes.";
  let arguments = (ins
    Vmap_FloatTensor:$x,
    Vmap_FloatTensor:$y,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_FloatTensor:$x_sum, Vmap_FloatTensor:$y_sum);
}

//===----------------------------------------------------------------------===//
// Extremes and their positions
//===----------------------------------------------------------------------===//

def Vmap_PositionType : OptionalAttr<TypeAttrOf<AnyTypeOf<[I32, I64]>>>;
def Vmap_PositionTensor : RankedTensorOf<[I32, I64]>;

class Vmap_ArgPrimitive<string extreme> : Vmap_Primitive<"arg" # extreme> {
  let summary = "The position of the " # extreme # "imum along an axis";
  let description = [{
    Gives the first of equal elements, or the first NaN if there is one. `axis`
    is the last by default, and may not be empty. `dtype` is `i32` by default.
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_Int<"-1">:$axis,
    Vmap_Flag<"false">:$keep_dims,
    Vmap_PositionType:$dtype
  );
  let results = (outs Vmap_PositionTensor:$indices);
  let inferShapesBody = "return inferArg(infer, op, /*defaultWidth=*/32);";
}

def Vmap_ArgmaxOp : Vmap_ArgPrimitive<"max">;
def Vmap_ArgminOp : Vmap_ArgPrimitive<"min">;

class Vmap_ArgWithValuePrimitive<string extreme>
    : Vmap_Primitive<"arg" # extreme # "_with_value"> {
  let summary = "The position and value of the " # extreme #
                "imum along an axis";
  let description = [{
    Chooses like `vmap.arg}] # extreme # [{`, but by default `axis` is 0 and
    `dtype` is `i64`.
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_Int<"0">:$axis,
    Vmap_Flag<"false">:$keep_dims,
    Vmap_PositionType:$dtype
  );
  let results = (outs Vmap_PositionTensor:$indices, Vmap_Tensor:$values);
  let inferShapesBody = "return inferArgWithValue(infer, op);";
}

def Vmap_ArgmaxWithValueOp : Vmap_ArgWithValuePrimitive<"max">;
def Vmap_ArgminWithValueOp : Vmap_ArgWithValuePrimitive<"min">;

class Vmap_CumulativePrimitive<string extreme>
    : Vmap_Primitive<"cum" # extreme> {
  let summary = "The running " # extreme # "imum along an axis, and its position";
  let description = [{
    The position is that of the latest of equal elements. From a NaN on, it is
    that of the latest NaN. `dtype` is `i64` by default.
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_IntAttr:$axis,
    Vmap_PositionType:$dtype
  );
  let results = (outs Vmap_Tensor:$values, Vmap_PositionTensor:$indices);
  let inferShapesBody = "return inferCumulative(infer, op);";
}

def Vmap_CummaxOp : Vmap_CumulativePrimitive<"max">;
def Vmap_CumminOp : Vmap_CumulativePrimitive<"min">;

//===----------------------------------------------------------------------===//
// Order statistics
//===----------------------------------------------------------------------===//

def Vmap_TopKOp : Vmap_Primitive<"top_k"> {
  let summary = "The k largest elements along an axis, and their positions";
  let description = [{
    The largest comes first, and of equal elements the earliest. NaN is larger
    than every number. `axis` is the last by default, and `dtype` is `i32`.

    If `largest` is false, it takes the smallest elements in ascending order. If
    `sorted` is false, the same elements come in another order.

    ```mlir
    %values, %indices = vmap.top_k %x {k = 2}
        : (tensor<3x8xf32>) -> (tensor<3x2xf32>, tensor<3x2xi32>)
    ```
  }];
  let arguments = (ins
    Vmap_NumberTensor:$input,
    Vmap_IntAttr:$k,
    Vmap_Int<"-1">:$axis,
    Vmap_Flag<"true">:$largest,
    Vmap_Flag<"true">:$sorted,
    Vmap_PositionType:$dtype
  );
  let results = (outs Vmap_NumberTensor:$values, Vmap_PositionTensor:$indices);
}

def Vmap_InTopKOp : Vmap_Primitive<"in_top_k"> {
  let summary = "Whether each target class is among the k best predictions";
  let description = [{
    The last axis of `predictions` runs over the classes, and `targets` has the
    shape of the others. The result is true where fewer than `k` classes score
    higher than the target, so ties count in its favour. It is false for a
    target that is out of range, and wherever a score is NaN or infinite.
  }];
  let arguments = (ins
    Vmap_FloatTensor:$predictions,
    Vmap_IndexTensor:$targets,
    Vmap_IntAttr:$k,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_BoolTensor:$result);
}

def Vmap_MedianOp : Vmap_Primitive<"median"> {
  let summary = "The median over axes, and its position";
  let description = [{
    Of an even number of elements it is the lower of the two in the middle. A
    NaN among them is the median; with `ignore_nan`, only if all are NaN.
    `indices` is the first position that has this value, counted over the
    reduced axes in row-major order.

    `axes` and `keep_dims` are as in `vmap.reduce`, so without `axes` it is the
    global median. No reduced axis may be empty.
  }];
  let arguments = !con((ins Vmap_NumberTensor:$input), reducedAxes,
                       (ins Vmap_Flag<"false">:$ignore_nan));
  let results = (outs Vmap_NumberTensor:$values, RankedTensorOf<[I64]>:$indices);
}

def Vmap_MedianGradOp : Vmap_Primitive<"median_grad",
    [AllElementTypesMatch<["input", "values"]>]> {
  let summary = "The gradient of `vmap.median`";
  let description = [{
    `values` and `indices` are the results of `vmap.median` with the same `axes`
    and `keep_dims`, and `gradient` has their shape. It goes to the position in
    `indices`, or nowhere if that is out of range. Without `indices` it is shared
    evenly among the elements that equal the median, as is usual for a global
    median.
  }];
  let arguments = !con((ins
    Vmap_FloatTensor:$gradient,
    Vmap_NumberTensor:$input,
    Vmap_NumberTensor:$values,
    Optional<Vmap_IndexTensor>:$indices
  ), reducedAxes, (ins Vmap_Int<"0">:$batch_rank));
  let results = (outs Vmap_FloatTensor:$result);
}

#endif // VMAP_IR_REDUCTIONOPS_TD
