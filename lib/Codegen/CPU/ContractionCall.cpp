//===- ContractionCall.cpp - Large contractions as calls of the runtime ---===//
//
//   linalg.matmul ins(%a, %b) outs(%c)
//     ->  llvm.call @vmapContractF32(%loops, 3, %a, %b, %c, %overwrite)
//
//===----------------------------------------------------------------------===//

#include "Codegen/LoopNest.h"
#include "Codegen/RuntimeCalls.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::vmap::codegen;

/// The kernel copies one operand and keeps a tile of the result in registers.
/// That pays only if each operand is used several times.
static bool isWorthTheKernel(const LoopNest &nest) {
  constexpr int64_t dynamicExtent = 64;
  double rows = 1, columns = 1, depth = 1;
  for (const Loop &loop : nest.loops) {
    int64_t extent = loop.getExtentOr(dynamicExtent);
    if (loop.isReduction)
      depth *= extent;
    else if (!loop.moves(1))
      rows *= extent;
    else if (!loop.moves(0))
      columns *= extent;
  }
  return std::min(rows, columns) >= 4 && depth >= 8 &&
         rows * columns * depth >= 16384;
}

static Value buildPointer(ImplicitLocOpBuilder &builder, Value buffer,
                          Value position) {
  Value offset =
      memref::ExtractStridedMetadataOp::create(builder, buffer).getOffset();
  Value address =
      memref::ExtractAlignedPointerAsIndexOp::create(builder, buffer);
  Type pointer = builder.getType<LLVM::LLVMPointerType>();
  return LLVM::GEPOp::create(
      builder, pointer, getElementTypeOrSelf(buffer),
      LLVM::IntToPtrOp::create(builder, pointer, buildI64(builder, address)),
      buildI64(builder, builder.createOrFold<arith::AddIOp>(offset, position)));
}

LogicalResult vmap::codegen::buildContractionCall(ImplicitLocOpBuilder &builder,
                                                  SymbolTable &symbols,
                                                  const LoopNest &nest) {
  if (!isMultiplyAccumulate(nest.op) ||
      llvm::is_contained(nest.buffers, Value()) || !isWorthTheKernel(nest))
    return failure();
  Type element = getElementTypeOrSelf(nest.buffers.back());
  Value initial = nest.initialValues.front();
  if (!isa<Float32Type, Float64Type>(element))
    return failure();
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
