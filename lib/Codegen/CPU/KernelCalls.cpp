//===- KernelCalls.cpp - Loop nests that the runtime has kernels for ------===//
//
//   linalg.matmul ins(%a, %b) outs(%c)
//     ->  llvm.call @vmapContractF32(%loops, 3, %a, %b, %c, %overwrite)
//   linalg.transpose ins(%a) outs(%b)
//     ->  llvm.call @vmapTranspose(%loops, 2, %a, %b, 4)
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/Nests.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::vmap::codegen;

/// Returns an array of VmapLoop, its length, and the address of each operand.
static SmallVector<Value> buildArguments(ImplicitLocOpBuilder &builder,
                                         const LoopNest &nest,
                                         ArrayRef<Loop> loops) {
  SmallVector<Value> fields;
  for (const Loop &loop : loops)
    for (OpFoldResult field : {loop.extent, loop.strides.front(),
                               loop.strides[1], loop.strides.back()})
      fields.push_back(buildI64(builder, field));
  SmallVector<Value> arguments = {
      buildStruct(builder, fields),
      buildI64(builder, builder.getIndexAttr(loops.size()))};
  for (auto [buffer, origin] : llvm::zip(nest.buffers, nest.origins))
    arguments.push_back(buildPointer(builder, buffer, origin));
  return arguments;
}

LogicalResult vmap::codegen::buildContractionCall(ImplicitLocOpBuilder &builder,
                                                  SymbolTable &symbols,
                                                  const LoopNest &nest) {
  if (!nest.isTunedProduct())
    return failure();
  Type element = getElementTypeOrSelf(nest.buffers.back());
  Value initial = nest.initialValues.front();
  bool overwrite = initial && matchPattern(initial, m_PosZeroFloat());
  if (initial && !overwrite)
    linalg::FillOp::create(builder, initial, nest.op->getOperands().back());

  SmallVector<Value> arguments = buildArguments(builder, nest, nest.loops);
  arguments.push_back(buildI64(builder, builder.getIndexAttr(overwrite)));
  callRuntime(builder, symbols,
              element.isF32() ? "vmapContractF32" : "vmapContractF64",
              arguments);
  return success();
}

static bool isCopy(const LoopNest &nest) {
  Block &body = *nest.op.getBlock();
  return nest.buffers.size() == 2 && nest.op.getNumDpsInputs() == 1 &&
         nest.buffers.front() && llvm::hasSingleElement(body) &&
         body.back().getOperand(0) == body.getArgument(0) &&
         llvm::none_of(nest.loops,
                       [](const Loop &loop) { return loop.isReduction; });
}

LogicalResult vmap::codegen::buildTransposeCall(ImplicitLocOpBuilder &builder,
                                                SymbolTable &symbols,
                                                const LoopNest &nest) {
  if (!isCopy(nest))
    return failure();
  Type element = getElementTypeOrSelf(nest.buffers.front());
  int64_t bytes = isLaneType(element) ? DataLayout().getTypeSize(element) : 0;
  if (bytes != 4 && bytes != 8)
    return failure();

  // The target's innermost loop goes first, and then the source's.
  SmallVector<Loop> loops = nest.loops;
  for (unsigned place : {0, 1}) {
    Loop *found =
        llvm::find_if(llvm::drop_begin(loops, place), [&](const Loop &loop) {
          return isOneInteger(loop.strides[1 - place]);
        });
    if (found == loops.end() || !found->moves(0))
      return failure();
    std::swap(loops[place], *found);
  }
  if (loops[0].getExtentOr(cost::kTypicalExtent) *
          loops[1].getExtentOr(cost::kTypicalExtent) <
      cost::kMinTransposedElements)
    return failure();
  SmallVector<Value> arguments = buildArguments(builder, nest, loops);
  arguments.push_back(buildI64(builder, builder.getIndexAttr(bytes)));
  callRuntime(builder, symbols, "vmapTranspose", arguments);
  return success();
}
