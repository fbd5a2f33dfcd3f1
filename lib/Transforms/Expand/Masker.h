//===- Masker.h - Making ops safe for idle examples -------------*- C++ -*-===//

#ifndef VMAP_LIB_TRANSFORMS_EXPAND_MASKER_H
#define VMAP_LIB_TRANSFORMS_EXPAND_MASKER_H

#include "Analysis/MappedAnalysis.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::vmap {

/// A mask is an `i1` that says whether an example is *active* in a block, or
/// *idle*. A masked block runs only if some example is active, so its shared
/// ops need no care. What it computes for an idle example means nothing, except
/// that an update leaves that example's tensor as it was.
class Masker {
public:
  /// Works on the code in `root`.
  Masker(Operation *root, CalleeCache &callees) : analysis(root, callees) {}

  bool isMapped(Value value) const {
    return analysis.isMapped(value) || added.contains(value);
  }
  bool hasMappedControl(Operation *op) const {
    return analysis.hasMappedControl(op);
  }

  /// Records a mapped value that the analysis has not seen.
  void addMapped(Value value) { added.insert(value); }

  /// Records that `value` equals `source` for idle examples.
  void setUnchanged(Value value, Value source);

  /// Returns the argument of `block`, or value from outside it, that `value`
  /// equals for idle examples. Returns null if none is known.
  Value findUnchangedSource(Value value, Block *block) const;

  /// Makes `op` harmless for the examples that `mask` calls idle. It is not one
  /// of the ops whose regions the rules batch.
  void maskOp(Operation *op, Value mask);

private:
  Value borrow(ImplicitLocOpBuilder &builder, Value value, Value mask);
  void borrow(MutableOperandRange operands, Value mask);
  void borrowCaptures(Operation *op, Value mask);
  void maskIndices(MutableOperandRange indices, Value mask);
  bool maskUpdate(Operation *op, Value mask);

  MappedAnalysis analysis;
  DenseSet<Value> added;
  DenseMap<Value, Value> unchanged;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_EXPAND_MASKER_H
