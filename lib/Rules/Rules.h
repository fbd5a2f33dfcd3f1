//===- Rules.h - All rules, and what they need of the driver ----*- C++ -*-===//

#ifndef VMAP_LIB_RULES_RULES_H
#define VMAP_LIB_RULES_RULES_H

#include "VmapDialect/IR/MapOps.h"
#include "VmapDialect/Rules/BatchingRule.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::vmap {

/// A function that takes batched arguments.
struct BatchedFunction {
  func::FuncOp function;
  SmallVector<BatchAxis> resultAxes;
};

/// How the rules for control flow and calls have nested code batched.
class RegionBatcher {
public:
  virtual ~RegionBatcher() = default;

  /// Returns those of `values`, which `op` defines, that will be mapped.
  virtual DenseSet<Value> findMapped(Operation *op, ValueRange values) = 0;

  /// Batches the ops of `block`, but not its terminator.
  virtual void batchBlock(Block &block) = 0;

  /// Returns the function that `symbol` names for `user`, or null.
  virtual func::FuncOp lookUp(Operation *user, FlatSymbolRefAttr symbol) = 0;

  /// Returns a copy of `callee` for arguments with the batch on `axes`, or
  /// declines through `batcher`.
  virtual FailureOr<BatchedFunction> batchFunction(func::FuncOp callee,
                                                   ArrayRef<BatchAxis> axes,
                                                   Batcher &batcher) = 0;
};

/// Adds the built-in rules, and those of each loaded dialect.
void populateBatchingRules(RewritePatternSet &patterns, RegionBatcher &regions);

/// Returns a marker that `op` or an op in its regions uses, or null.
ExampleOp findMarker(Operation *op);

/// Gives `value` its batched type, and its users a marker in its place.
void retypeAsBatched(Batcher &batcher, Value value, int64_t axis);

/// Sets `operand` to its batched tensor, with the batch on `axis`.
void setToBatched(Batcher &batcher, OpOperand &operand, int64_t axis);

/// Returns the batch size, or ShapedType::kDynamic.
int64_t getStaticBatchSize(Batcher &batcher);

} // namespace mlir::vmap

#endif // VMAP_LIB_RULES_RULES_H
