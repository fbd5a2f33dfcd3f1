//===- Utils.cpp - Small helpers of lowerings -----------------------------===//

#include "Conversion/Primitives/Utils.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::vmap;

Scalar vmap::getLowest(Type type) {
  if (isa<FloatType>(type))
    return -INFINITY;
  return type.isInteger(1) ? 0 : llvm::minIntN(type.getIntOrFloatBitWidth());
}

Scalar vmap::getHighest(Type type) {
  if (isa<FloatType>(type))
    return INFINITY;
  return type.isInteger(1) ? 1 : llvm::maxIntN(type.getIntOrFloatBitWidth());
}

Scalar vmap::getPosition(Lowering &b, ArrayRef<int64_t> loops,
                         ArrayRef<OpFoldResult> sizes) {
  if (loops.empty())
    return b.constant(0, b.getI64Type());
  Scalar position = b.index(loops.front());
  for (int64_t loop : loops.drop_front())
    position = position * b.wrap(sizes[loop]) + b.index(loop);
  return position.to(b.getI64Type());
}

Value vmap::alignExamples(Lowering &b, Value tensor, int64_t batchRank,
                          int64_t rank) {
  int64_t missing = rank - getRank(tensor);
  return insertUnitAxes(
      b, tensor, llvm::to_vector(llvm::seq(batchRank, batchRank + missing)));
}

Scalars vmap::loopWhile(Lowering &b, ArrayRef<Scalar> carried,
                        function_ref<Scalar(ArrayRef<Scalar>)> condition,
                        ScalarsFn body) {
  auto unwrap = [](ArrayRef<Scalar> scalars) {
    return llvm::map_to_vector(scalars, std::mem_fn(&Scalar::getValue));
  };
  auto wrap = [&](ValueRange values) {
    return llvm::map_to_vector<4>(values,
                                  [&](Value value) { return b.wrap(value); });
  };
  Values inits = unwrap(carried);
  // The callbacks get `b` itself, moved into the regions.
  auto loop = scf::WhileOp::create(
      b, ValueRange(inits).getTypes(), inits,
      [&](OpBuilder &, Location, ValueRange values) {
        scf::ConditionOp::create(b, condition(wrap(values)).getValue(), values);
      },
      [&](OpBuilder &, Location, ValueRange values) {
        scf::YieldOp::create(b, unwrap(body(wrap(values))));
      });
  return wrap(loop.getResults());
}
