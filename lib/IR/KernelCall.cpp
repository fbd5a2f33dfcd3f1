//===- KernelCall.cpp - The op vmap.kernel_call ---------------------------===//

#include "VmapDialect/IR/Schedule.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::bufferization;
using namespace mlir::vmap;

void KernelCallOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  for (OpOperand &operand : getOperation()->getOpOperands()) {
    if (!isa<BaseMemRefType>(operand.get().getType()))
      continue;
    if (isDpsInit(&operand))
      effects.emplace_back(MemoryEffects::Write::get(), &operand);
    else
      effects.emplace_back(MemoryEffects::Read::get(), &operand);
  }
}

bool KernelCallOp::bufferizesToMemoryRead(OpOperand &operand,
                                          const AnalysisState &) {
  return !isDpsInit(&operand);
}

bool KernelCallOp::bufferizesToMemoryWrite(OpOperand &operand,
                                           const AnalysisState &) {
  return isDpsInit(&operand);
}

AliasingValueList KernelCallOp::getAliasingValues(OpOperand &operand,
                                                  const AnalysisState &) {
  if (!isDpsInit(&operand))
    return {};
  return {{getTiedOpResult(&operand), BufferRelation::Equivalent}};
}

LogicalResult KernelCallOp::bufferize(RewriterBase &rewriter,
                                      const BufferizationOptions &options,
                                      BufferizationState &state) {
  SmallVector<Value> buffers;
  for (Value operand : getOperands()) {
    FailureOr<Value> buffer = getBuffer(rewriter, operand, options, state);
    if (failed(buffer))
      return failure();
    buffers.push_back(*buffer);
  }
  ValueRange outputs = ValueRange(buffers).take_back(getOutputs().size());
  create(rewriter, getLoc(), TypeRange(), getKernel(), getAxis(), getFlags(),
         ValueRange(buffers).drop_back(outputs.size()), outputs);
  replaceOpWithBufferizedValues(rewriter, *this, outputs);
  return success();
}
