//===- BatchingRule.h - How to write a batching rule ------------*- C++ -*-===//
//
// Inside a map, a mapped value is the result of `vmap.example`: one example of
// a batched tensor, along some axis. A rule is a rewrite pattern that reads the
// batched tensors behind its op's operands, builds the batched computation, and
// replaces the op with markers on the results:
//
//   static LogicalResult batchNegate(toy::NegateOp op, Batcher &batcher) {
//     auto [input, axis] = getBatched(op.getInput());
//     return batcher.replace({toy::NegateOp::create(batcher, input)}, *axis);
//   }
//   addRule(patterns, batchNegate);
//
// A rule only sees ops that use a mapped value. It may also rewrite its op into
// other ops for one example, which are then batched in their turn. A rule that
// declines must do so before it builds anything; the op then runs in a loop.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RULES_BATCHINGRULE_H
#define VMAP_RULES_BATCHINGRULE_H

#include "VmapDialect/IR/Dialect.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap {

/// What stands behind a value of one example: a batched tensor and its batch
/// axis, or the value itself if it is shared.
struct Batched {
  Value value;
  BatchAxis axis;
};

Batched getBatched(Value example);

inline bool isMapped(Value example) {
  return getBatched(example).axis.has_value();
}

/// Builds the batched form of one op, in front of it and at its location.
class Batcher : public ImplicitLocOpBuilder {
public:
  Batcher(RewriterBase &rewriter, Operation *op, Value batchSize,
          int64_t staticBatchSize);

  RewriterBase &getRewriter() { return rewriter; }

  /// Returns the batch size, as an attribute exactly if it is static.
  OpFoldResult getBatchSize();

  /// Returns the batch axis of the first of `examples` that is mapped, or 0.
  static int64_t getPreferredAxis(ValueRange examples);

  /// Returns the batched tensor for `example` with the batch on `axis`. A
  /// shared value is broadcast.
  Value moveTo(Value example, int64_t axis);

  /// Like moveTo, but a shared tensor gets an axis of extent 1 and no copy.
  Value alignTo(Value example, int64_t axis);

  /// Returns the marker for one example of `batched`, of type `exampleType`.
  Value mark(Value batched, int64_t axis, Type exampleType);

  /// Builds the op again on `operands`, with inferred result types, after
  /// `update` has changed its attributes.
  ResultRange rebuild(ValueRange operands,
                      function_ref<void(Operation *)> update = nullptr);

  /// Replaces the op with markers on `results`.
  LogicalResult replace(ArrayRef<Batched> results);
  LogicalResult replace(ValueRange results, int64_t axis);

  /// Leaves the op to the loop. The user reads `reason` in the remark.
  LogicalResult decline(const Twine &reason);

  /// Reports an error: the op has no meaning with these operands mapped.
  LogicalResult refuse(const Twine &message);

private:
  RewriterBase &rewriter;
  Operation *op;
  Value batchSize;
  int64_t staticBatchSize;
};

using RuleFn = std::function<LogicalResult(Operation *, Batcher &)>;

/// Adds `rule` for the op called `name`, or for any op if `name` is empty.
void addRule(RewritePatternSet &patterns, StringRef name, RuleFn rule,
             PatternBenefit benefit = 1);

/// Adds `rule` for each of `Ops`.
template <typename... Ops>
void addRule(RewritePatternSet &patterns, const RuleFn &rule) {
  (addRule(patterns, Ops::getOperationName(), rule), ...);
}

/// Adds `rule` for the op that it takes.
template <typename OpT, typename = decltype(OpT::getOperationName())>
void addRule(RewritePatternSet &patterns,
             LogicalResult (*rule)(OpT, Batcher &)) {
  addRule(patterns, OpT::getOperationName(),
          [rule](Operation *op, Batcher &batcher) {
            return rule(cast<OpT>(op), batcher);
          });
}

} // namespace mlir::vmap

#endif // VMAP_RULES_BATCHINGRULE_H
