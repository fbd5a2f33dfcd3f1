//===- Scalarize.h - Small tensors as scalars -------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCALARIZE_SCALARIZE_H
#define VMAP_LIB_CODEGEN_SCALARIZE_SCALARIZE_H

#include "Codegen/Scalarize/Scratch.h"
#include "Codegen/Utils/Refusal.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::vmap::codegen {

/// Copies code on tensors as code on their elements. Those of a *small* tensor
/// are values, which can live in registers. A *large* one is computed by loops
/// and kept in scratch memory. Any other may only be read, and stays where it
/// is.
class Scalarizer {
public:
  using Values = SmallVector<Value>;

  struct Limits {
    /// The most elements that a small and a large tensor may have.
    int64_t small, large;
    /// A structured op of more steps becomes loops, which needs large tensors.
    int64_t unrolledSteps;
  };

  Scalarizer(ImplicitLocOpBuilder &builder, Limits limits, Scratch &scratch,
             Refusal &refusal)
      : builder(builder), limits(limits), scratch(scratch), refusal(refusal) {}

  /// Returns whether `type` has from 1 to `limit` elements that are numbers.
  static bool fitsIn(Type type, int64_t limit);
  static LogicalResult checkFits(Type type, int64_t limit, Location loc,
                                 Refusal &refusal);
  static bool isHeld(Type type, Limits limits) {
    return fitsIn(type, std::max(limits.small, limits.large));
  }
  bool isSmall(Type type) const;
  bool isLarge(Type type) const;

  /// Makes `argument` stand for `input`, for the example at `index` on the
  /// `axis` of `input`, or for what `slot` holds.
  void bindShared(Value argument, Value input);
  void bindExample(Value argument, Value input, int64_t axis, Value index);
  void bindSlot(Value argument, Scratch::Slot slot);

  /// Fails if the code so far, up to `loc`, is unfit for use.
  LogicalResult checkCode(Location loc);

  /// Builds the ops of `block`, but not its terminator. Fails on an op that has
  /// no scalar form, or if the code grows too long.
  LogicalResult addOps(Block &block);

  /// Returns the elements of a small value, in row-major order.
  Values getElements(Value value);

  /// Returns a buffer that holds `value`, and is not to be written.
  Value getBuffer(Value value);

  /// Calls `visit` with the indices of each element of `shape`, in that order.
  void forEachPosition(ArrayRef<int64_t> shape,
                       function_ref<void(ValueRange)> visit);

private:
  using Reader = std::function<Value(ValueRange position)>;
  /// A tensor has `elements` if it is small, `read` if it is in memory, and a
  /// `slot` if it is all of a buffer of scratch.
  struct Tensor {
    Values elements;
    Reader read;
    Scratch::Slot slot = {};
    /// Whether an update in place could end its life.
    bool isTransient = false;
  };

  bool isSmall(TypeRange types) const;
  bool isHeld(TypeRange types) const;

  Value getIndex(int64_t index);
  Value getIndex(OpFoldResult index);
  Value read(Value tensor, ValueRange position);
  Reader getReader(Value tensor);
  Reader getReader(Scratch::Slot slot);
  Values placeInWindow(ValueRange position, ArrayRef<OpFoldResult> offsets,
                       ArrayRef<OpFoldResult> strides);
  Value linearize(ArrayRef<int64_t> shape, ValueRange position);
  Values flatten(ValueRange values);
  void bind(ValueRange values, ValueRange flat);
  LogicalResult define(Value tensor, Reader getElement);
  LogicalResult defineSplat(Value tensor, Value element);
  LogicalResult defineView(Value tensor, Value source, Reader getElement);
  Value addElement(Region &body, ValueRange position);
  Values cloneFolded(Operation *op, ValueRange operands, TypeRange types);

  LogicalResult add(Operation *op);
  LogicalResult explainFailure(Operation *op);
  LogicalResult addElementwise(Operation *op);
  LogicalResult addStructured(linalg::LinalgOp op);
  LogicalResult addReshape(Operation *op);
  LogicalResult addSlice(tensor::ExtractSliceOp slice);
  LogicalResult addInsert(Operation *op, ArrayRef<OpFoldResult> offsets,
                          ArrayRef<OpFoldResult> sizes,
                          ArrayRef<OpFoldResult> strides);
  LogicalResult addConcat(tensor::ConcatOp concat);
  LogicalResult addPad(tensor::PadOp pad);

  // ScalarizeControlFlow.cpp
  SmallVector<Type> flattenTypes(TypeRange types) const;
  Operation *cloneFlat(Operation *op);
  LogicalResult addRegion(Region &region, Region &flat, ValueRange arguments,
                          std::optional<Values> &results);
  LogicalResult addUnrolled(scf::ForOp loop, int64_t count);
  LogicalResult addLoop(Operation *loop);
  LogicalResult addBranches(Operation *op);

  // ScalarizeLarge.cpp
  Values buildLoops(ArrayRef<int64_t> extents, ValueRange carries,
                    function_ref<Values(ValueRange, ValueRange)> buildBody);
  void forEachTile(ArrayRef<int64_t> shape, int64_t most,
                   function_ref<void(ArrayRef<Values>)> visit);
  void visitElements(Value tensor, function_ref<void(ValueRange)> visit);
  Reader getIndexedReader(Value tensor);
  void copy(Value tensor, const Reader &reader, Value buffer);
  Value copyToNewBuffer(Value tensor);
  Reader setAside(Value tensor);
  Value findBuffer(Value tensor) const;
  Value takeBuffer(OpOperand &use);
  Values takeBuffers(Operation *op);
  void moveOperandsTo(Operation *op, ValueRange buffers);
  void bindBuffers(ValueRange values, ValueRange buffers);
  Values buildStep(linalg::LinalgOp op, ArrayRef<Reader> readers,
                   ValueRange outputs);
  LogicalResult addStructuredLoops(linalg::LinalgOp op, double numSteps);
  LogicalResult addLargeInsert(Operation *op, ArrayRef<OpFoldResult> offsets,
                               ArrayRef<int64_t> window,
                               ArrayRef<OpFoldResult> strides);
  LogicalResult addLargeConcat(tensor::ConcatOp concat);

  ImplicitLocOpBuilder &builder;
  Limits limits;
  Scratch &scratch;
  Refusal &refusal;
  IRMapping scalars;
  DenseMap<Value, Tensor> tensors;
  /// The iteration that is being built of the innermost structured op.
  Values iteration;
  int64_t numOps = 0;
  /// Those seen so far, each of which would be a loop nest outside the lanes.
  DenseSet<Operation *> structuredOps;
  bool hasFailed = false;
};

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCALARIZE_SCALARIZE_H
