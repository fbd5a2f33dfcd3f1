//===- Scalarize.h - Small tensors as scalars -------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCALARIZE_H
#define VMAP_LIB_CODEGEN_SCALARIZE_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::vmap {

/// Copies code on small tensors as code on their elements, which can then live
/// in registers. Other tensors may only be read, and stay where they are.
class Scalarizer {
public:
  using Values = SmallVector<Value>;

  explicit Scalarizer(ImplicitLocOpBuilder &builder) : builder(builder) {}

  /// Returns whether values of `type` are held as scalars.
  static bool isSmall(Type type);

  /// Makes `argument` stand for `input`, or for the example at `index` on the
  /// `axis` of `input`.
  void bindShared(Value argument, Value input);
  void bindExample(Value argument, Value input, int64_t axis, Value index);

  /// Builds the ops of `block`, but not its terminator. Fails on an op that has
  /// no scalar form, or if the code grows too long.
  LogicalResult addOps(Block &block);

  /// Returns the elements of a small value, in row-major order.
  Values getElements(Value value);

  /// Calls `visit` with the indices of each element of `shape`, in that order.
  void forEachPosition(ArrayRef<int64_t> shape,
                       function_ref<void(ValueRange)> visit);

private:
  using Reader = std::function<Value(ValueRange position)>;
  /// A tensor has `elements` if it is small, and `read` if it is in memory.
  struct Tensor {
    Values elements;
    Reader read;
  };

  Value getIndex(int64_t index);
  Value getIndex(OpFoldResult index);
  Value read(Value tensor, ValueRange position);
  Value linearize(ArrayRef<int64_t> shape, ValueRange position);
  Values flatten(ValueRange values);
  void bind(ValueRange values, ValueRange flat);
  LogicalResult define(Value tensor, Reader getElement);
  LogicalResult defineView(Value tensor, Value source, Reader getElement);
  Value addElement(Region &body, ValueRange position);
  Values cloneFolded(Operation *op, ValueRange operands, TypeRange types);

  LogicalResult add(Operation *op);
  LogicalResult addElementwise(Operation *op);
  LogicalResult addStructured(linalg::LinalgOp op);
  LogicalResult addControlFlow(Operation *op);
  LogicalResult addUnrolled(scf::ForOp loop, int64_t count);
  LogicalResult addReshape(Operation *op);
  LogicalResult addSlice(tensor::ExtractSliceOp slice);
  LogicalResult addInsert(Operation *op, ArrayRef<OpFoldResult> offsets,
                          ArrayRef<OpFoldResult> sizes,
                          ArrayRef<OpFoldResult> strides);
  LogicalResult addConcat(tensor::ConcatOp concat);
  LogicalResult addPad(tensor::PadOp pad);

  ImplicitLocOpBuilder &builder;
  IRMapping scalars;
  DenseMap<Value, Tensor> tensors;
  /// The iteration that is being built of the innermost structured op.
  SmallVector<int64_t> iteration;
  int64_t numOps = 0;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_CODEGEN_SCALARIZE_H
