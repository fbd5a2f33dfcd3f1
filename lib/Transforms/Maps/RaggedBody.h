//===- RaggedBody.h - The body of a ragged map, as it leaves ----*- C++ -*-===//

#ifndef VMAP_LIB_TRANSFORMS_MAPS_RAGGEDBODY_H
#define VMAP_LIB_TRANSFORMS_MAPS_RAGGEDBODY_H

#include "Analysis/MappedAnalysis.h"
#include "Transforms/Maps/Packed.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::vmap {

/// A value of the body, and whether to pack or to stack it.
struct StageOutput {
  Value value;
  bool isPacked;
};

/// Builds parts of the body of a ragged map in front of it, and knows what its
/// values have become there.
///
/// The body moves to a *draft*: a map over the examples' lengths, in which a
/// `tensor.empty` stands for each ragged argument. So the analyses of other
/// maps serve here too.
class RaggedBody {
public:
  /// Takes the body of `map`, and checks the operands.
  explicit RaggedBody(MapOp map);
  ~RaggedBody();

  MapOp getDraft() const { return draft; }
  const MappedAnalysis &getAnalysis() const { return *analysis; }
  CalleeCache &getCallees() { return callees; }
  FormulaBuilder &getBuilder() { return b; }

  /// Returns what a shared value has become in front of the map, or null.
  Value findOutside(Value value) const;

  /// Returns where the examples of `value` are stored. Its tensor may be null.
  Examples findStored(Value value) const { return stored.lookup(value); }

  /// Returns the offsets that fit the rows of `value`, or of which it is the
  /// length. Null if they are not known, or if other extents differ too.
  Value findOffsets(Value value) const;

  /// Returns whether `value` can be stored with no need to run it for its size.
  bool hasKnownSize(Value value) const;

  /// A *floating* op needs only lengths and shared values. Whatever uses its
  /// results gets a copy, so they are never stored.
  void addFloating(Operation *op);
  bool isFloating(Value value) const;

  /// Returns whether `op` can run on packed rows, once the values that it uses
  /// are stored.
  bool canPack(Operation *op) const;

  /// Build `op` once: as it is, or for all rows.
  void buildShared(Operation *op) { b.clone(*op, shared); }
  void buildPacked(Operation *op);

  /// Runs `ops` in a map. No output may be packed.
  void buildMap(ArrayRef<Operation *> ops, ArrayRef<Value> outputs);

  /// Runs `ops` in a loop over the examples, and returns `outputs`. Where only
  /// an example can tell a size, an earlier loop runs them to learn it.
  FailureOr<SmallVector<Examples>> buildLoop(ArrayRef<Operation *> ops,
                                             ArrayRef<StageOutput> outputs,
                                             bool isParallel);
  void store(Value value, Examples examples);

private:
  void buildDraft(MapOp map);
  void resolveExtents();
  Value countRows(Value offsets);
  Values cloneForExample(ArrayRef<Operation *> ops, ValueRange results,
                         function_ref<Value(Value)> readStored);

  FormulaBuilder b;
  MapOp draft;
  CalleeCache callees;
  std::optional<MappedAnalysis> analysis;
  Value batchSize;
  /// The offsets by which threads share the examples.
  Value weights;

  IRMapping shared;
  DenseMap<Value, Examples> stored;
  /// The offsets of lengths in the draft, and of the rows that are stored.
  DenseMap<std::pair<Value, int64_t>, Value> offsetsOf;
  DenseMap<Value, Value> rowCounts;
  DenseSet<std::pair<Value, Value>> equalOffsets;
  /// For each, whether it can be packed.
  DenseMap<Operation *, bool> floating;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_MAPS_RAGGEDBODY_H
