//===- ContractionCall.cpp - Large contractions as calls of the runtime ---===//
//
//   linalg.matmul ins(%a, %b) outs(%c)
//     ->  llvm.call @vmapContractF32(%loops, 3, %a, %b, %c, %overwrite)
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/Nests.h"
#include "Codegen/RuntimeCalls.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::vmap::codegen;

LogicalResult vmap::codegen::buildContractionCall(ImplicitLocOpBuilder &builder,
                                                  SymbolTable &symbols,
                                                  const LoopNest &nest) {
  if (!nest.isLargeContraction())
    return failure();
  Type element = getElementTypeOrSelf(nest.buffers.back());
  Value initial = nest.initialValues.front();
  bool overwrite = initial && matchPattern(initial, m_PosZeroFloat());
  if (initial && !overwrite)
    linalg::FillOp::create(builder, initial, nest.op->getOperands().back());

  // An array of VmapLoop.
  SmallVector<Value> fields;
  for (const Loop &loop : nest.loops) {
    fields.push_back(buildI64(builder, loop.extent));
    for (OpFoldResult stride : loop.strides)
      fields.push_back(buildI64(builder, stride));
  }
  SmallVector<Value> arguments = {
      buildStruct(builder, fields),
      buildI64(builder, builder.getIndexAttr(nest.loops.size()))};
  for (auto [buffer, origin] : llvm::zip(nest.buffers, nest.origins))
    arguments.push_back(buildPointer(builder, buffer, origin));
  arguments.push_back(buildI64(builder, builder.getIndexAttr(overwrite)));
  callRuntime(builder, symbols,
              element.isF32() ? "vmapContractF32" : "vmapContractF64",
              arguments);
  return success();
}
