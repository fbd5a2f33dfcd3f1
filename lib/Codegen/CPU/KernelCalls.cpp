//===- KernelCalls.cpp - Ops that the runtime has kernels for -------------===//
//
//   linalg.matmul ins(%a, %b) outs(%c)
//     ->  llvm.call @vmapContractF32(%loops, 3, %a, %b, %c, %overwrite)
//   linalg.transpose ins(%a) outs(%b)
//     ->  llvm.call @vmapTranspose(%loops, 2, %a, %b, 4)
//   vmap.kernel_call "vmapLu" ins(%a) outs(...)  ->  llvm.call @vmapLu(%call)
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/Nests.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "IR/Number.h"
#include "VmapDialect/IR/Schedule.h"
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

/// Returns the fields of a VmapArray.
static SmallVector<Value> describeArray(ImplicitLocOpBuilder &builder,
                                        Value buffer) {
  FlatBuffer flat(builder, buffer);
  SmallVector<Value> axes;
  for (auto [extent, stride] :
       llvm::zip(memref::getMixedSizes(builder, builder.getLoc(), buffer),
                 flat.strides))
    axes.append({buildI64(builder, extent), buildI64(builder, stride)});
  Type element = getElementTypeOrSelf(buffer),
       part = vmap::getRealType(element);
  auto getI64 = [&](int64_t value) {
    return buildI64(builder, builder.getIndexAttr(value));
  };
  return {buildPointer(builder, flat.elements,
                       arith::ConstantIndexOp::create(builder, 0)),
          getI64(llvm::bit_ceil<uint64_t>(DataLayout().getTypeSize(part))),
          getI64(element == part ? 1 : 2), getI64(flat.strides.size()),
          buildStruct(builder, axes)};
}

void vmap::codegen::lowerKernelCalls(ModuleOp module) {
  SymbolTable symbols(module);
  module.walk([&](vmap::KernelCallOp op) {
    if (!op.hasPureBufferSemantics())
      return;
    ImplicitLocOpBuilder builder(op.getLoc(), op);
    SmallVector<Value> arrays;
    for (Value buffer : op.getOperands())
      arrays.append(describeArray(builder, buffer));
    SmallVector<Value> call = {buildStruct(builder, arrays)};
    for (int64_t field :
         {uint64_t(op.getNumOperands()), op.getAxis(), op.getFlags()})
      call.push_back(buildI64(builder, builder.getIndexAttr(field)));
    callRuntime(builder, symbols, op.getKernel(), buildStruct(builder, call));
    op.erase();
  });
}
