//===- LibraryCalls.cpp - Buffers as NVIDIA's libraries take them ---------===//

#include "CUDA/CudaKernels.h"
#include "Codegen/CPU/Nests.h"
#include "Codegen/GPU/Nests.h"
#include "Codegen/Utils/Buffers.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns a buffer that lives until `call` has been made.
static Value allocate(ImplicitLocOpBuilder &builder, Operation *call,
                      ArrayRef<OpFoldResult> sizes, Type element) {
  Value buffer = memref::AllocOp::create(builder, sizes, element);
  OpBuilder after(call->getNextNode());
  memref::DeallocOp::create(after, builder.getLoc(), buffer);
  return buffer;
}

/// Gives `call` a dense copy in place of each buffer with gaps.
static void makeDense(ImplicitLocOpBuilder &builder, KernelCallOp call) {
  for (OpOperand &operand : call->getOpOperands()) {
    Value buffer = operand.get();
    auto type = cast<MemRefType>(buffer.getType());
    if (type.getLayout().isIdentity())
      continue;
    Value dense = allocate(
        builder, call, memref::getMixedSizes(builder, builder.getLoc(), buffer),
        type.getElementType());
    operand.set(dense);
    if (call.isDpsInit(&operand)) {
      OpBuilder after(call->getNextNode());
      memref::CopyOp::create(after, builder.getLoc(), dense, buffer);
    } else {
      memref::CopyOp::create(builder, buffer, dense);
    }
  }
}

/// Returns the address in `buffer` of each matrix of the first output. The
/// device lists them: a graph that captured a copy from the host would read
/// memory that is gone.
static Value listAddresses(ImplicitLocOpBuilder &builder, KernelCallOp call,
                           Value buffer) {
  auto type = cast<MemRefType>(buffer.getType());
  FlatBuffer flat(builder, buffer);
  Type i64 = builder.getI64Type();
  Value base = LLVM::PtrToIntOp::create(
      builder, i64,
      buildPointer(builder, flat.elements,
                   arith::ConstantIndexOp::create(builder, 0)));
  Value elementSize = buildI64(
      builder,
      builder.getIndexAttr(DataLayout().getTypeSize(type.getElementType())));
  SmallVector<OpFoldResult> sizes =
      memref::getMixedSizes(builder, builder.getLoc(), call.getOutputs()[0]);
  sizes.truncate(call.getAxis());
  SmallVector<Value> steps;
  for (size_t axis : llvm::seq(sizes.size()))
    steps.push_back(arith::MulIOp::create(
        builder, elementSize,
        buildI64(builder, type.getDimSize(axis) == 1 ? builder.getIndexAttr(0)
                                                     : flat.strides[axis])));

  Value addresses = allocate(builder, call, sizes, i64);
  linalg::GenericOp::create(
      builder, ValueRange(), addresses,
      builder.getMultiDimIdentityMap(sizes.size()),
      SmallVector(sizes.size(), utils::IteratorType::parallel),
      [&](OpBuilder &, Location, ValueRange) {
        Value address = base;
        for (auto [axis, step] : llvm::enumerate(steps)) {
          Value index = buildI64(
              builder, linalg::IndexOp::create(builder, axis).getResult());
          address = arith::AddIOp::create(
              builder, address, arith::MulIOp::create(builder, index, step));
        }
        linalg::YieldOp::create(builder, address);
      });
  return addresses;
}

void codegen::lowerLibraryCalls(ModuleOp module) {
  SmallVector<KernelCallOp> calls;
  module.walk([&](KernelCallOp call) { calls.push_back(call); });
  for (KernelCallOp call : calls) {
    if (!call.hasPureBufferSemantics())
      continue;
    ImplicitLocOpBuilder builder(call.getLoc(), call);
    makeDense(builder, call);
    if (!(call.getFlags() & VmapWithAddresses))
      continue;
    SmallVector<Value> listed = {call.getOutputs()[0]};
    llvm::append_range(listed, call.getInputs().drop_back());
    for (Value buffer : listed)
      call.getOutputsMutable().append(listAddresses(builder, call, buffer));
  }
  lowerKernelCalls(module);
}
