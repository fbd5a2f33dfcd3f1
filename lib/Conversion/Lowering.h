//===- Lowering.h - How to lower a primitive --------------------*- C++ -*-===//
//
// An elementwise primitive needs only its formula:
//
//   addFormula(patterns, [](ReluOp, Scalar x) { return max(x, 0); });
//
// Any other has a function that returns its results:
//
//   static Value lowerSoftmax(SoftmaxOp op, Lowering &b);
//   addLowering(patterns, lowerSoftmax);
//
// The op's requirements on dynamic extents are asserted before the function
// runs, and its results are converted and cast to the op's types after it. It
// may build other primitives. Elements of f16 and bf16 are read as f32, so a
// result is rounded once.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CONVERSION_LOWERING_H
#define VMAP_LIB_CONVERSION_LOWERING_H

#include "Conversion/Scalar.h"
#include "IR/Groups.h"
#include "IR/TensorUtils.h"
#include "VmapDialect/IR/ShapeInference.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap {

#define VMAP_DECLARE(Name) void populate##Name##Lowerings(RewritePatternSet &);
VMAP_FOR_EACH_GROUP(VMAP_DECLARE)
#undef VMAP_DECLARE
void populateTensorLowerings(RewritePatternSet &patterns);

using Values = SmallVector<Value>;
using ScalarsFn = function_ref<Scalars(ArrayRef<Scalar>)>;

namespace detail {
template <typename Fn, size_t... Is, typename... Leading>
Scalars spread(std::index_sequence<Is...>, const Fn &fn,
               ArrayRef<Scalar> scalars, Leading... leading) {
  return Scalars{fn(leading..., scalars[Is]...)};
}

/// Calls `fn(leading..., scalars[0], scalars[1], ...)`, which returns a Scalar
/// or Scalars.
template <typename Fn, typename... Leading>
Scalars spread(const Fn &fn, ArrayRef<Scalar> scalars, Leading... leading) {
  constexpr size_t count =
      llvm::function_traits<Fn>::num_args - sizeof...(Leading);
  return spread(std::make_index_sequence<count>(), fn, scalars, leading...);
}
} // namespace detail

/// Builds the lowered form of one primitive, in front of it and at its
/// location.
class Lowering : public ImplicitLocOpBuilder {
public:
  Lowering(RewriterBase &rewriter, Operation *op, const ShapeInference &shapes);

  /// Returns the extents of a result. One that shape inference called unknown
  /// is null.
  Sizes getResultSizes(unsigned result = 0);

  // Scalars.

  Scalar wrap(Value value) { return {*this, value}; }
  Scalar wrap(OpFoldResult size);
  Scalar constant(Scalar literal, Type type) {
    return wrap(literal.materialize(*this, type));
  }
  /// Returns the index of `loop` in the linalg op being built.
  Scalar index(int64_t loop);
  /// Reads one element. The indices are of type index, or literals.
  Scalar extract(Value tensor, ArrayRef<Scalar> indices);
  /// Writes one element, converted to the tensor's element type.
  Value insert(Scalar element, Value tensor, ArrayRef<Scalar> indices);
  using OpBuilder::insert;

  /// Builds an scf.for from `begin` to `end` whose body maps the index and the
  /// carried values to the next ones. A Scalar may carry a tensor here.
  Scalars loop(Scalar begin, Scalar end, ArrayRef<Scalar> carried,
               function_ref<Scalars(Scalar, ArrayRef<Scalar>)> body);

  /// Builds an scf.if that gives `otherwise` unless `condition` holds.
  Scalars when(Scalar condition, function_ref<Scalars()> then,
               ArrayRef<Scalar> otherwise);

  // Tensors.

  /// Applies `fn(Scalar...)` to the elements of `inputs`, which broadcast as in
  /// NumPy.
  template <typename Fn>
  Value map(ValueRange inputs, Fn fn) {
    return mapAll(inputs, [&](ArrayRef<Scalar> elements) {
      return detail::spread(fn, elements);
    })[0];
  }
  Values mapAll(ValueRange inputs, ScalarsFn fn);

  /// Folds `fn(accumulator, Scalar...)` over `axes` of the broadcast `inputs`,
  /// in ascending order. A literal `initial` has the first input's compute
  /// type. With `keepAxes` the axes stay with extent 1, ready to broadcast.
  template <typename Fn>
  Value reduce(ValueRange inputs, ArrayRef<int64_t> axes, bool keepAxes,
               Scalar initial, Fn fn) {
    return reduceAll(inputs, axes, keepAxes, initial,
                     [&](ArrayRef<Scalar> scalars) {
                       return detail::spread(fn, scalars);
                     })[0];
  }
  /// `fn` takes the accumulators and then the elements.
  Values reduceAll(ValueRange inputs, ArrayRef<int64_t> axes, bool keepAxes,
                   ArrayRef<Scalar> initial, ScalarsFn fn);
  Value sum(Value input, ArrayRef<int64_t> axes, bool keepAxes = false);

  /// Builds tensors of `sizes` whose elements `fn` computes from their indices.
  Values generate(ArrayRef<OpFoldResult> sizes, ScalarsFn fn);

  /// Builds a linalg.generic. `fn` takes the elements of `inputs` and then of
  /// `inits`; loops that index no init are reductions.
  Values structured(ValueRange inputs, ValueRange inits,
                    ArrayRef<AffineMap> maps, ScalarsFn fn);

  /// Converts each element of `tensor` to `elementType`.
  Value convert(Value tensor, Type elementType);

  /// Repeats `tensor`, as in NumPy, to fill `sizes`.
  Value broadcast(Value tensor, ArrayRef<OpFoldResult> sizes);

  // For an op with a `batch_rank`.

  /// Reads an element of one example. A batch axis of extent 1 stretches.
  Scalar extract(Value tensor, ArrayRef<Scalar> batchIndices,
                 ArrayRef<Scalar> indices);

  /// Runs `body` on all examples in parallel. It takes one example of each of
  /// `inputs` and of `inits`, which have all the batch axes, and returns the
  /// latter updated.
  Values forEachExample(
      int64_t batchRank, ValueRange inputs, ValueRange inits,
      function_ref<Values(ValueRange inputs, ValueRange inits)> body);

private:
  /// Builds a parallel linalg.generic whose results take their types from `fn`.
  Values build(ValueRange inputs, SmallVector<AffineMap> maps,
               ArrayRef<OpFoldResult> sizes, ScalarsFn fn);
  Scalar widen(Value value);
  Values getIndices(ArrayRef<Scalar> indices);

  Operation *op;
  const ShapeInference &shapes;
};

using LoweringFn = std::function<Values(Operation *, Lowering &)>;
void addLowering(RewritePatternSet &patterns, StringRef name, LoweringFn fn);

/// Adds `lower`, which returns a Value or Values, for the op that it takes.
template <typename Fn>
void addLowering(RewritePatternSet &patterns, Fn lower) {
  using OpT = typename llvm::function_traits<Fn>::template arg_t<0>;
  addLowering(patterns, OpT::getOperationName(),
              [lower](Operation *op, Lowering &b) {
                return Values{lower(cast<OpT>(op), b)};
              });
}

/// Adds `formula`, which takes an elementwise op and one element of each
/// operand, and returns a Scalar or Scalars.
template <typename Fn>
void addFormula(RewritePatternSet &patterns, Fn formula) {
  using OpT = typename llvm::function_traits<Fn>::template arg_t<0>;
  addLowering(patterns, OpT::getOperationName(),
              [formula](Operation *op, Lowering &b) {
                return b.mapAll(op->getOperands(), [&](ArrayRef<Scalar> xs) {
                  return detail::spread(formula, xs, cast<OpT>(op));
                });
              });
}

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_LOWERING_H
