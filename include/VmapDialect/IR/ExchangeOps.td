//===- ExchangeOps.td - Ops between examples ---------------*- tablegen -*-===//

#ifndef VMAP_IR_EXCHANGEOPS_TD
#define VMAP_IR_EXCHANGEOPS_TD

include "VmapDialect/IR/MapOps.td"

def Vmap_ExchangedElement : AnyTypeOf<[AnyInteger, Index, AnyFloat, AnyComplex]>;
def Vmap_ExchangedRows : Non0RankedTensorOf<[Vmap_ExchangedElement]>;
def Vmap_ExchangedValue : AnyTypeOf<[Vmap_ExchangedElement,
                                     RankedTensorOf<[Vmap_ExchangedElement]>]>;

def Vmap_AllGatherOp : Vmap_BatchOp<"all_gather"> {
  let summary = "Gives each example the values of all";
  let description = [{
    The result is every example's input, stacked on a new first axis, and is
    shared. If its first extent is static, the batch must have that size.

    All examples run up to this op, so it is refused in code that only some of
    them run. `over` is as in `vmap.axis_index`.

    ```mlir
    %all = vmap.all_gather %x : tensor<64xf32> -> tensor<?x64xf32>
    %losses = vmap.all_gather %loss over "models" : f32 -> tensor<?xf32>
    ```
  }];
  let arguments = (ins Vmap_ExchangedValue:$input,
                       OptionalAttr<StrAttr>:$axis_name);
  let results = (outs Vmap_ExchangedRows:$result);
  let assemblyFormat = [{
    $input (`over` $axis_name^)? attr-dict `:` type($input) `->` type($result)
  }];
  let hasVerifier = 1;
}

def Vmap_ReceiveOp
    : Vmap_BatchOp<"receive", [AllTypesMatch<["input", "result"]>]> {
  let summary = "Gives each example the value of the one that it names";
  let description = [{
    The result is the input of example `source`. That is a send and its receive,
    a shift round a ring or, with a shared `source`, a broadcast. A `source`
    that is not in the batch fails the call. The examples wait for each other as
    at `vmap.all_gather`.

    ```mlir
    %theirs = vmap.receive %mine, %neighbour : tensor<64xf32>
    ```
  }];
  let arguments = (ins Vmap_ExchangedValue:$input, Index:$source,
                       OptionalAttr<StrAttr>:$axis_name);
  let results = (outs AnyType:$result);
  let assemblyFormat =
      "$input `,` $source (`over` $axis_name^)? attr-dict `:` type($input)";
  let hasVerifier = 1;
}

def Vmap_AllToAllOp
    : Vmap_BatchOp<"all_to_all", [AllTypesMatch<["input", "result"]>]> {
  let summary = "Gives each example its own row of every example's value";
  let description = [{
    Row `j` of the result of example `i` is row `i` of the input of example `j`.
    The call fails unless the input has a row for each example. The examples
    wait for each other as at `vmap.all_gather`.

    ```mlir
    %inbox = vmap.all_to_all %outbox : tensor<?x16xf32>
    ```
  }];
  let arguments = (ins Vmap_ExchangedRows:$input,
                       OptionalAttr<StrAttr>:$axis_name);
  let results = (outs AnyType:$result);
  let assemblyFormat =
      "$input (`over` $axis_name^)? attr-dict `:` type($input)";
  let hasVerifier = 1;
}

def Vmap_ReduceScatterOp : Vmap_BatchOp<"reduce_scatter"> {
  let summary = "Gives each example its own row of a batch reduction";
  let description = [{
    Example `i` gets row `i` of what `vmap.batch_reduce` gives. The call fails
    unless the input has a row for each example. A row of a 1-D tensor is a
    scalar or a 0-d tensor.

    ```mlir
    %mine = vmap.reduce_scatter sum %parts : tensor<?x16xf32> -> tensor<16xf32>
    ```
  }];
  let arguments = (ins
    Vmap_BatchReduceKind:$kind,
    Non0RankedTensorOf<[Vmap_BatchReduceElement]>:$input,
    OptionalAttr<StrAttr>:$axis_name
  );
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $kind $input (`over` $axis_name^)? attr-dict
    `:` type($input) `->` type($result)
  }];
  let hasVerifier = 1;
}

def Vmap_OwnRowOp : Vmap_BatchOp<"own_row"> {
  let summary = "Gives each example its row of a shared tensor";
  let description = [{
    The passes use this op while they work and leave none behind. It undoes
    `vmap.all_gather`, and the two make up the other exchanges. `rows` is shared
    and has a row for each example, and `index` is their `vmap.axis_index`.

    ```mlir
    %mine = vmap.own_row %all[%index] : tensor<?x64xf32> -> tensor<64xf32>
    ```
  }];
  let arguments = (ins Vmap_ExchangedRows:$rows, Index:$index,
                       OptionalAttr<StrAttr>:$axis_name);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $rows `[` $index `]` (`over` $axis_name^)? attr-dict
    `:` type($rows) `->` type($result)
  }];
  let hasVerifier = 1;
}

#endif // VMAP_IR_EXCHANGEOPS_TD
