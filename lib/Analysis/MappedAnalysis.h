//===- MappedAnalysis.h - What differs between examples ---------*- C++ -*-===//

#ifndef VMAP_LIB_ANALYSIS_MAPPEDANALYSIS_H
#define VMAP_LIB_ANALYSIS_MAPPEDANALYSIS_H

#include "IR/Extents.h"
#include "VmapDialect/IR/MapOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/SmallBitVector.h"

#include <map>

namespace mlir::vmap {

/// Returns the buffer that `memref` is a view of.
Value getViewedBuffer(Value memref);

/// Returns whether `op` is control flow whose regions are batched op by op.
inline bool isControlFlow(Operation *op) {
  return isa<scf::IfOp, scf::IndexSwitchOp, scf::ForOp, scf::WhileOp>(op);
}

/// Why an extent can differ between examples.
struct RaggedCause {
  Operation *op = nullptr;
  /// Whether it is computed from mapped data, rather than just not known to be
  /// the same.
  bool isCertain = false;
};

/// What is known about the functions that maps call. It outlives the analyses,
/// so that a callee is visited once for each mix of mapped arguments.
class CalleeCache {
public:
  /// Returns null if the callee is no `func.func`.
  func::FuncOp getCallee(func::CallOp call);
  SymbolTableCollection &getSymbolTables() { return symbolTables; }

  /// Forgets what it knows of the functions' bodies.
  void clear() {
    recursive.clear();
    effectFree.clear();
    summaries.clear();
  }

  /// Returns whether `function` can reach itself through calls.
  bool isRecursive(func::FuncOp function);

  /// Returns the first op in or called from `op` whose effect another example
  /// or the outside world could observe, or null. Assertions, reads and fresh
  /// allocations do not count, and neither does a function that names its
  /// batched version.
  Operation *findSideEffect(Operation *op);

private:
  friend class MappedAnalysis;

  struct Result {
    /// An argument of the callee, or a value in it. Null for a shared result.
    Value mappedSource;
    llvm::SmallBitVector raggedAxes;
    RaggedCause raggedCause;
  };
  struct Summary {
    SmallVector<Result> results;
    Operation *mappedWrite = nullptr;
  };

  Operation *findSideEffect(Operation *scope, DenseSet<Operation *> &visited);

  SymbolTableCollection symbolTables;
  DenseMap<Operation *, bool> recursive;
  DenseSet<Operation *> effectFree;
  std::map<std::pair<Operation *, std::vector<bool>>, Summary> summaries;
};

/// Finds which values can differ between the examples of one map, to a fixed
/// point over loop carries and control dependence.
///
/// Inside a region that only some examples run, a value is shared if those
/// examples agree on it. The counter of a loop with a mapped trip count is
/// shared in the body, and mapped as the loop's result. What an op with side
/// effects returns is mapped, and so is a buffer that an example allocates.
class MappedAnalysis {
public:
  /// Analyses the body of `map`, and any maps nested in it.
  MappedAnalysis(MapOp map, CalleeCache &callees);

  /// Analyses `ops`, whose mapped inputs are the results of `vmap.example`. A
  /// batch op with an axis name belongs to the map around it that has the name.
  MappedAnalysis(llvm::iterator_range<Block::iterator> ops,
                 CalleeCache &callees);
  MappedAnalysis(Operation *op, CalleeCache &callees)
      : MappedAnalysis({op->getIterator(), std::next(op->getIterator())},
                       callees) {}

  bool isMapped(Value value) const;

  /// Returns whether the extent of `value` on `axis`, or on any axis, can
  /// differ between examples.
  bool isRagged(Value value, int64_t axis) const;
  bool isRagged(Value value) const;

  /// Returns whether `op` has a mapped operand or result, or captures a mapped
  /// value.
  bool touchesMappedValue(Operation *op) const;

  /// Returns whether the examples can take different paths through the regions
  /// of `op`.
  bool hasMappedControl(Operation *op) const;

  /// Returns the input that first made `value` mapped: an argument of the
  /// map's body, or the result of an op such as `vmap.axis_index`.
  Value getMappedSource(Value value) const;

  /// Returns the op that first gave `value` an extent that differs.
  Operation *getRaggedSource(Value value) const;

  /// Returns whether such an extent is computed from mapped data. If not, the
  /// examples may well agree, and only a run can tell.
  bool isCertainlyRagged(Value value) const;

  /// Returns an op that writes mapped data to memory that the examples share,
  /// or null.
  Operation *getMappedWrite() const { return mappedWrite; }

private:
  struct State {
    /// Null for a shared value.
    Value mappedSource;
    llvm::SmallBitVector raggedAxes;
    RaggedCause raggedCause;
  };

  explicit MappedAnalysis(CalleeCache &callees) : callees(callees) {}

  RaggedCause getRaggedCause(Value value) const;
  RaggedCause getCause(ExtentRef extent, Operation *user) const;
  Value findMapped(ValueRange values) const;
  Value findMappedInput(Operation *op) const;
  bool isOfThisMap(Operation *batchOp) const;

  void setMapped(ValueRange values, Value source);
  void setRagged(Value value, int64_t axis, RaggedCause cause);
  void setRagged(Value value, RaggedCause cause);
  void setRaggedUnlessTraced(ValueRange values, Operation *op);
  bool join(ValueRange targets, ValueRange sources);
  void joinControl(Operation *op, Value source);

  const CalleeCache::Summary &summarize(func::CallOp call, func::FuncOp callee);

  void visit(Block &block);
  void visit(Operation *op);
  void visitBranch(Operation *op);
  void visitFor(scf::ForOp loop);
  void visitWhile(scf::WhileOp loop);
  void visitForall(scf::ForallOp loop);
  void visitCall(func::CallOp call);
  void visitNestedMap(MapOp nested);
  void visitBatchOp(Operation *op);
  void visitDim(tensor::DimOp dim);
  void visitMemoryEffects(Operation *op);
  Value visitRegions(Operation *op);
  void visitOther(Operation *op);
  void visitExtents(OpResult result);

  CalleeCache &callees;
  /// Null while the map is being expanded, and in a callee.
  MapOp map;
  /// Whether one example can change the memory that the next one reads.
  bool hasSideEffects = false;
  Operation *mappedWrite = nullptr;
  DenseMap<Value, State> states;
  DenseSet<Operation *> mappedControl, nestedMaps;
  DenseMap<std::pair<Value, int64_t>, std::optional<ExtentRef>> traced;
  /// The loops in which nothing has changed since their last visit.
  DenseSet<Operation *> settled;
  /// Grows with every change, so that a fixed point is easy to see.
  size_t numChanges = 0;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_ANALYSIS_MAPPEDANALYSIS_H
