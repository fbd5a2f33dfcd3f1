//===- Schedule.td - How the pipelines run a map -----------*- tablegen -*-===//

#ifndef VMAP_IR_SCHEDULE_TD
#define VMAP_IR_SCHEDULE_TD

include "VmapDialect/IR/Dialect.td"
include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Vmap_StrategyKind : I32Enum<"StrategyKind", "a way to run a map", [
  I32EnumCase<"Lanes", 0, "lanes">,
  I32EnumCase<"Threads", 1, "threads">,
  I32EnumCase<"Examples", 2, "examples">,
  I32EnumCase<"Chunks", 3, "chunks">,
  I32EnumCase<"Whole", 4, "whole">,
  I32EnumCase<"Groups", 5, "groups">,
  I32EnumCase<"Parts", 6, "parts">,
  I32EnumCase<"Rounds", 7, "rounds">,
]> {
  let cppNamespace = "::mlir::vmap";
}

// A count of 0 is not set.
defvar Vmap_PlanCount = DefaultValuedParameter<"int64_t", "0">;
defvar Vmap_PlanPositions = OptionalParameter<"::mlir::DenseI64ArrayAttr">;

def Vmap_ScheduleAttr : AttrDef<Vmap_Dialect, "Schedule"> {
  let mnemonic = "schedule";
  let summary = "how the pipelines run a map";
  let description = [{
    The value of `vmap.schedule`, on a `vmap.map` or, for its outermost maps, on
    a function. The pipelines write one on each map that has none, and complete
    one that lacks some numbers. It changes no result but for rounding, and
    `--vmap` ignores it.

    | strategy | target | how the examples run |
    |---|---|---|
    | `lanes` | CPU | As scalar code, one in each SIMD lane |
    | `threads` | GPU | As scalar code, one in each thread |
    | `groups` | CPU | Together if they take the same branch, or the same slice of weights |
    | `rounds` | CPU | A loop that they leave at different times runs each round on those that are left |
    | `parts` | CPU | A chunk at a time, in which one loop and the large ops around it each get a schedule |
    | `examples` | CPU | One at a time on each thread |
    | `chunks` | CPU | Op by op, a chunk at a time on each thread |
    | `whole` | both | Op by op, all at once |

    | parameter | strategies | meaning |
    |---|---|---|
    | `size` | all but `whole` | The most examples that a thread takes at a time. With dynamic extents, a chunk has as many as take the same memory. |
    | `width` | `lanes` | The number of lanes: a power of two that divides `size` |
    | `small` | `lanes`, `threads` | The most elements of a tensor that is kept in registers |
    | `unroll` | `lanes`, `threads` | The most steps of a structured op that is unrolled |
    | `large` | `lanes` | The most elements of a tensor that is kept in scratch memory |
    | `fuse` | `lanes` | Whether structured ops are fused first |
    | `staged_inputs`, `staged_results` | `lanes` | The positions of those that pass through scratch memory, so that the lanes need not gather or scatter them |
    | `patience` | `lanes` | Once half of the lanes have left a loop, the rest get this many rounds more. They then wait in a queue, and go on with others like them. |
    | `grain` | `lanes`, `examples`, `chunks` | The fewest examples that are worth a thread, or a partial result of a batch reduction. With dynamic extents, it is as many as take the same time. |
    | `blocks` | `examples`, `chunks` | The most partial results of a batch reduction |
    | `few` | `lanes`, `chunks` | A batch of at most this many has code of its own. If all results are batch reductions it runs whole, with no partial results, and dynamic extents change it as they do `size`. Otherwise, only for `lanes`, it runs the plain loop if that has to give the same bits, and else the same scalar code in one lane. |
    | `tiny` | `examples` | If no tensor with a dynamic extent turns out to have more elements than this, the examples run in chunks instead. A small batch does not, if that changes no bits. |

    ```mlir
    #vmap.schedule<lanes>
    #vmap.schedule<chunks, size = 64>
    #vmap.schedule<lanes, size = 128, width = 32, small = 64, unroll = 512>
    ```
  }];
  let parameters = (ins
    EnumParameter<Vmap_StrategyKind>:$strategy,
    Vmap_PlanCount:$size,
    Vmap_PlanCount:$width,
    Vmap_PlanCount:$small,
    Vmap_PlanCount:$unroll,
    Vmap_PlanCount:$large,
    DefaultValuedParameter<"bool", "false">:$fuse,
    Vmap_PlanPositions:$staged_inputs,
    Vmap_PlanPositions:$staged_results,
    Vmap_PlanCount:$patience,
    Vmap_PlanCount:$blocks,
    Vmap_PlanCount:$grain,
    Vmap_PlanCount:$few,
    Vmap_PlanCount:$tiny
  );
  let builders = [
    AttrBuilder<(ins "StrategyKind":$strategy, CArg<"int64_t", "0">:$size,
                     CArg<"int64_t", "0">:$blocks,
                     CArg<"int64_t", "0">:$grain,
                     CArg<"int64_t", "0">:$few,
                     CArg<"int64_t", "0">:$tiny), [{
      return $_get($_ctxt, strategy, size, 0, 0, 0, 0, false, nullptr, nullptr,
                   0, blocks, grain, few, tiny);
    }]>
  ];
  let assemblyFormat = [{
    `<` $strategy
    (`,` struct($size, $width, $small, $unroll, $large, $fuse, $staged_inputs,
                $staged_results, $patience, $blocks, $grain, $few,
                $tiny)^)? `>`
  }];
  let genVerifyDecl = 1;
}

def Vmap_ThreadCountOp : Vmap_Op<"thread_count", [Pure]> {
  let summary = "How many threads a parallel loop would get";
  let description = [{
    The CPU pipeline uses this op while it works and leaves none behind. The
    result is at least 1. It only serves to cut a batch evenly, so no result may
    depend on it.

    ```mlir
    %threads = vmap.thread_count
    ```
  }];
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict";
}

def Vmap_KernelCallOp : Vmap_Op<"kernel_call", [
    AttrSizedOperandSegments, DestinationStyleOpInterface,
    DeclareOpInterfaceMethods<BufferizableOpInterface, [
        "bufferize", "bufferizesToMemoryRead", "bufferizesToMemoryWrite",
        "getAliasingValues"]>,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "A primitive that a kernel of the runtime computes";
  let description = [{
    The CPU pipeline uses this op while it works and leaves none behind. The
    kernel reads the inputs, and writes all of each output. They are tensors or
    strided buffers.

    ```mlir
    %l = vmap.kernel_call "vmapCholesky" {axis = 0, flags = 1}
        ins(%a : tensor<99x99xf32>) outs(%empty : tensor<99x99xf32>)
        -> tensor<99x99xf32>
    ```
  }];
  let arguments = (ins StrAttr:$kernel, I64Attr:$axis, I64Attr:$flags,
                       Variadic<AnyShaped>:$inputs,
                       Variadic<AnyShaped>:$outputs);
  let results = (outs Variadic<AnyRankedTensor>:$results);
  let assemblyFormat = [{
    $kernel attr-dict `ins` `(` $inputs `:` type($inputs) `)`
    `outs` `(` $outputs `:` type($outputs) `)` (`->` type($results)^)?
  }];
  let extraClassDeclaration = [{
    ::mlir::MutableOperandRange getDpsInitsMutable() {
      return getOutputsMutable();
    }
  }];
}

#endif // VMAP_IR_SCHEDULE_TD
