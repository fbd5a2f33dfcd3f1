//===- Window.td - Attributes of sliding windows -----------*- tablegen -*-===//

#ifndef VMAP_IR_WINDOW_TD
#define VMAP_IR_WINDOW_TD

include "VmapDialect/IR/Primitive.td"

// One positive number for each spatial axis.
def Vmap_SpatialAttr : ConfinedAttr<DenseI64ArrayAttr, [
    DenseArrayMinCt<1>, DenseArrayStrictlyPositive<DenseI64ArrayAttr>]>;

def Vmap_PaddingAttr : ConfinedAttr<DenseI64ArrayAttr, [
    DenseArrayNonNegative<DenseI64ArrayAttr>]>;

// How a window slides over an image. The description of vmap.conv explains
// them, and lib/IR/Window.h reads them.
defvar Vmap_WindowAttrs = (ins
  OptionalAttr<Vmap_SpatialAttr>:$strides,
  OptionalAttr<Vmap_SpatialAttr>:$dilations,
  Vmap_Choice<["valid", "same", "pad"]>:$pad_mode,
  OptionalAttr<Vmap_PaddingAttr>:$padding,
  Vmap_Choice<["NCHW", "NHWC"]>:$data_format
);

#endif // VMAP_IR_WINDOW_TD
