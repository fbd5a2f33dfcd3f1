//===- Attributes.td - Attributes of the vmap dialect ------*- tablegen -*-===//

#ifndef VMAP_IR_ATTRIBUTES_TD
#define VMAP_IR_ATTRIBUTES_TD

include "VmapDialect/IR/Dialect.td"
include "mlir/IR/AttrTypeBase.td"

def Vmap_AxesAttr : AttrDef<Vmap_Dialect, "Axes"> {
  let mnemonic = "axes";
  let summary = "the batch axis of each operand or result";
  let description = [{
    Each entry is an axis of the batched type, counted from the end if it is
    negative, or `none` for a value that all examples share. A single entry
    stands for every value, and `...` repeats the last entry.

    On a function or a map, `ragged` says that the examples differ in their first
    extent, which is dynamic. Such a value becomes two: the examples' rows laid
    end to end, and `index` offsets, one more than there are examples, from 0.

    ```mlir
    #vmap.axes<0, none, -1>
    #vmap.axes<0>
    #vmap.axes<0, none...>
    #vmap.axes<ragged, none>
    ```
  }];
  let parameters = (ins
    ArrayRefParameter<"::mlir::vmap::BatchAxis">:$entries,
    "bool":$repeatsLast
  );
  let builders = [
    AttrBuilder<(ins "::llvm::ArrayRef<::mlir::vmap::BatchAxis>":$entries), [{
      return $_get($_ctxt, entries, /*repeatsLast=*/false);
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// Returns whether this gives an axis to each of `count` values.
    bool covers(size_t count) const;

    /// Returns the axis of the value at `position`, as it was written. That of
    /// a ragged one is 0.
    BatchAxis getAxis(size_t position) const;
  }];
}

#endif // VMAP_IR_ATTRIBUTES_TD
