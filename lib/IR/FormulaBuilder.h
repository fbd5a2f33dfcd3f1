//===- FormulaBuilder.h - Tensor ops from formulas --------------*- C++ -*-===//
//
// Builds linalg and scf ops whose bodies are written as arithmetic on Scalars.
// Elements of f16 and bf16 are read as f32.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IR_FORMULABUILDER_H
#define VMAP_LIB_IR_FORMULABUILDER_H

#include "IR/Scalar.h"
#include "IR/TensorUtils.h"

namespace mlir::vmap {

using Values = SmallVector<Value>;
using ScalarsFn = function_ref<Scalars(ArrayRef<Scalar>)>;

/// Returns the type in which to add up as many elements of `type` as a tensor
/// of `shape` has.
Type getSumType(Type type, ArrayRef<int64_t> shape);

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

class FormulaBuilder : public ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;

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
  /// Adds up `term(Scalar...)` over `axes` of the broadcast `inputs`. The terms
  /// and the result have the first input's compute type.
  template <typename Fn>
  Value sum(ValueRange inputs, ArrayRef<int64_t> axes, bool keepAxes, Fn term) {
    return addUp(inputs, axes, keepAxes, [&](ArrayRef<Scalar> elements) {
      return detail::spread(term, elements);
    });
  }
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

private:
  /// Builds a parallel linalg.generic whose results take their types from `fn`.
  Values build(ValueRange inputs, SmallVector<AffineMap> maps,
               ArrayRef<OpFoldResult> sizes, ScalarsFn fn);
  Value addUp(ValueRange inputs, ArrayRef<int64_t> axes, bool keepAxes,
              ScalarsFn term);
  Scalar widen(Value value);
  Values getIndices(ArrayRef<Scalar> indices);
};

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_FORMULABUILDER_H
