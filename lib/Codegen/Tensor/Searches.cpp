//===- Searches.cpp - An extreme and its position in one pass -------------===//
//
//   %max = reduce { maximumf } %x;  %best, %at = generic { SEARCH } %x
//     ->  %best, %at, %signs = generic { SEARCH; andi } %x
//         %max = copysign %best, %signs
//
// With one reader, what computes %x can fuse into it, as in a step of Viterbi's
// algorithm or of k-means.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tensor/Searches.h"

#include "Codegen/Utils/Loops.h"
#include "IR/FormulaBuilder.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using linalg::GenericOp;

static bool compares(Value test, arith::CmpFPredicate predicate, Value lhs,
                     Value rhs) {
  auto op = test.getDefiningOp<arith::CmpFOp>();
  return op && op.getPredicate() == predicate && op.getLhs() == lhs &&
         op.getRhs() == rhs;
}

/// Returns whether the first result of `op` is the first extreme of its input,
/// or the first NaN, as in JAX's argmax and argmin.
static bool isSearch(GenericOp op, bool isMaximum) {
  if (op.getNumDpsInputs() != 1 || op.getNumResults() != 2)
    return false;
  Value x = op.getRegionInputArgs()[0], best = op.getRegionOutputArgs()[0];
  auto choice =
      op.getBody()->back().getOperand(0).getDefiningOp<arith::SelectOp>();
  auto stays =
      choice ? choice.getCondition().getDefiningOp<arith::OrIOp>() : nullptr;
  return stays && choice.getTrueValue() == best &&
         choice.getFalseValue() == x &&
         compares(stays.getLhs(), arith::CmpFPredicate::OGE,
                  isMaximum ? best : x, isMaximum ? x : best) &&
         compares(stays.getRhs(), arith::CmpFPredicate::UNO, best, best);
}

/// Returns the constant that fills `tensor`, or null.
static Attribute getFiller(Value tensor) {
  Attribute constant;
  auto fill = tensor.getDefiningOp<linalg::FillOp>();
  return fill && matchPattern(fill.value(), m_Constant(&constant)) ? constant
                                                                   : nullptr;
}

/// The two differ only in the sign of a zero. A maximum has the sign that all
/// elements have, and a minimum the one that any has.
static void merge(GenericOp extreme, GenericOp search, Operation *combiner) {
  GenericOp first = extreme->isBeforeInBlock(search) ? extreme : search;
  FormulaBuilder b(search.getLoc(), first);
  Sizes sizes = getSizes(b, first.getOutputs()[0]);
  Type real = combiner->getResult(0).getType();
  Type bits = b.getIntegerType(real.getIntOrFloatBitWidth());
  Values starts =
      llvm::map_to_vector(search.getOutputs(), [&](Value init) -> Value {
        return arith::ConstantOp::create(b, cast<TypedAttr>(getFiller(init)));
      });
  starts.push_back(b.createOrFold<arith::BitcastOp>(bits, starts.front()));
  Values inits = llvm::map_to_vector(
      starts, [&](Value start) { return createFilled(b, sizes, start); });
  SmallVector<AffineMap> maps = search.getIndexingMapsArray();
  maps.push_back(search.getIndexingMapsArray().back());

  auto buildBody = [&](OpBuilder &inner, Location loc, ValueRange arguments) {
    FormulaBuilder body(loc, inner);
    Values next = cloneBody(body, *search.getBody(), arguments.drop_back());
    Scalar signs = body.wrap(arguments.back());
    Scalar x(body, arith::BitcastOp::create(body, bits, arguments.front()));
    next.push_back(
        (isa<arith::MaximumFOp>(combiner) ? signs & x : signs | x).getValue());
    linalg::YieldOp::create(body, next);
  };
  auto both =
      GenericOp::create(b, ValueRange(inits).getTypes(), search.getInputs(),
                        inits, maps, search.getIteratorTypesArray(), buildBody);
  Value value = b.map(
      {both.getResult(0), both.getResult(2)}, [&](Scalar best, Scalar signs) {
        return Scalar::apply<math::CopySignOp>(
            best,
            Scalar(b, arith::BitcastOp::create(b, real, signs.getValue())));
      });
  Value position = castTo(b, both.getResult(1), search.getResult(1).getType());
  Value found = castTo(b, both.getResult(0), search.getResult(0).getType());
  value = castTo(b, value, extreme.getResult(0).getType());
  IRRewriter rewriter(b);
  rewriter.replaceOp(search, {found, position});
  rewriter.replaceOp(extreme, value);
}

/// Returns the one op of `op` if that is a maximum or a minimum, or null.
static Operation *matchExtreme(GenericOp op) {
  Operation *combiner = &op.getBody()->front();
  bool matches =
      op.getNumDpsInputs() == 1 && op.getNumResults() == 1 &&
      op.getNumReductionLoops() > 0 &&
      isa<arith::MaximumFOp, arith::MinimumFOp>(combiner) &&
      isa<Float32Type, Float64Type>(combiner->getResult(0).getType()) &&
      op.getBody()->back().getOperand(0) == combiner->getResult(0) &&
      llvm::all_of(op.getBody()->getArguments(), [&](Value argument) {
        return llvm::is_contained(combiner->getOperands(), argument);
      });
  return matches ? combiner : nullptr;
}

/// Such an op can move up to where its operands are known.
static bool isSelfContained(GenericOp op) {
  SetVector<Value> captures;
  getUsedValuesDefinedAbove(op.getRegion(), captures);
  return captures.empty() && isMemoryEffectFree(op);
}

static GenericOp findSearchLike(GenericOp extreme, bool isMaximum) {
  SmallVector<AffineMap> maps = extreme.getIndexingMapsArray();
  maps.push_back(extreme.getIndexingMapsArray().back());
  Attribute start = getFiller(extreme.getOutputs()[0]);
  for (Operation *user : extreme.getInputs()[0].getUsers())
    if (auto op = dyn_cast<GenericOp>(user);
        op && op->getBlock() == extreme->getBlock() &&
        isSearch(op, isMaximum) &&
        op.getInputs()[0] == extreme.getInputs()[0] &&
        op.getIndexingMapsArray() == maps && start &&
        getFiller(op.getOutputs()[0]) == start &&
        getFiller(op.getOutputs()[1]) && isSelfContained(op))
      return op;
  return nullptr;
}

void codegen::shareSearches(Operation *root) {
  SmallVector<GenericOp> extremes;
  root->walk([&](GenericOp op) {
    if (matchExtreme(op))
      extremes.push_back(op);
  });
  for (GenericOp extreme : extremes) {
    Operation *combiner = matchExtreme(extreme);
    if (GenericOp search =
            findSearchLike(extreme, isa<arith::MaximumFOp>(combiner)))
      merge(extreme, search, combiner);
  }
}
