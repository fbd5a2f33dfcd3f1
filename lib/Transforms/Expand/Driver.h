//===- Driver.h - Applying the rules to a map -------------------*- C++ -*-===//

#ifndef VMAP_LIB_TRANSFORMS_EXPAND_DRIVER_H
#define VMAP_LIB_TRANSFORMS_EXPAND_DRIVER_H

#include "Analysis/MappedAnalysis.h"
#include "Rules/Rules.h"
#include "VmapDialect/Transforms/Passes.h"
#include "mlir/Rewrite/PatternApplicator.h"

namespace mlir::vmap {

/// Replaces maps with batched code. It does what each rule would otherwise
/// repeat: it skips shared ops, falls back to a loop, and moves the results to
/// their axes.
class Driver final : private RegionBatcher {
public:
  Driver(MLIRContext *context, VmapPassOptions options);

  /// `map` has passed checkMap. The maps in it and in its callees are gone.
  LogicalResult expand(MapOp map);

private:
  /// The batch of the block that is being rewritten.
  struct Batch {
    Value size;
    int64_t staticSize = ShapedType::kDynamic;
  };
  using CalleeKey = std::tuple<Operation *, SmallVector<BatchAxis>, int64_t>;

  DenseSet<Value> findMapped(Operation *op, ValueRange values) override;
  void batchBlock(Block &block) override;
  func::FuncOp lookUp(Operation *user, FlatSymbolRefAttr symbol) override;
  FailureOr<BatchedFunction> batchFunction(func::FuncOp callee,
                                           ArrayRef<BatchAxis> axes,
                                           Batcher &batcher) override;

  FrozenRewritePatternSet collectRules(MLIRContext *context);
  Batcher getBatcher(Operation *op);
  void expandNonEmpty(MapOp map);
  void batchBody(Block &body);
  bool rewrite(Operation *op);
  void applyRule(Operation *op);
  void reportLoop(Operation *op, StringRef reason);
  void cleanUp(Operation *root);

  VmapPassOptions options;
  IRRewriter rewriter;
  FrozenRewritePatternSet rules;
  PatternApplicator applicator;
  CalleeCache callees;
  std::map<CalleeKey, BatchedFunction> batchedCallees;
  Batch batch;
  /// After an error the IR may be invalid, so nothing more is rewritten.
  bool hasFailed = false;
  /// Strict mode goes on, to report every loop.
  bool hasForbiddenLoop = false;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_EXPAND_DRIVER_H
