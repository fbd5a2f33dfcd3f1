//===- Columns.cpp - Stacks of a few columns ------------------------------===//
//
//   concat(%x : [n, 1], %y : [n, 1])
//     ->  %z[i, j] = j == 0 ? %x[i, 0] : %y[i, 0]
//
// One copy for each piece would store an element at a time, and fuse with
// nothing. The selects go away when the short loop is unrolled.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tensor/Columns.h"

#include "Codegen/Target/CostModel.h"
#include "IR/Scalar.h"
#include "IR/TensorUtils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using linalg::GenericOp;

static bool isShortStack(tensor::ConcatOp concat) {
  RankedTensorType type = concat.getResultType();
  int64_t width = concat.getInputs().size();
  return type.getRank() > 1 && width <= cost::kMaxShuffledStride &&
         type.getDimSize(concat.getDim()) == width && !type.getEncoding() &&
         isLaneType(type.getElementType()) &&
         llvm::all_of(concat.getInputs(), [&](Value piece) {
           RankedTensorType own = getTensorType(piece);
           return own.getDimSize(concat.getDim()) == 1 && !own.getEncoding();
         });
}

/// Returns whether `use` is of an elementwise op whose last loop goes along
/// `axis`.
static bool readsAsColumns(OpOperand &use, int64_t axis) {
  auto op = dyn_cast<GenericOp>(use.getOwner());
  return op && op.isDpsInput(&use) && op.getNumReductionLoops() == 0 &&
         op.getIndexingMapsArray().back().isIdentity() &&
         op.getMatchingIndexingMap(&use).getResult(axis).isFunctionOfDim(
             op.getNumLoops() - 1);
}

static void replaceWithSelects(tensor::ConcatOp concat) {
  RankedTensorType type = concat.getResultType();
  int64_t axis = concat.getDim(), width = concat.getInputs().size();
  ImplicitLocOpBuilder builder(concat.getLoc(), concat);
  Sizes sizes = getSizes(builder, concat.getInputs()[0]);
  sizes[axis] = builder.getIndexAttr(width);
  Value init = tensor::EmptyOp::create(builder, sizes, type.getElementType());
  AffineMap identity = builder.getMultiDimIdentityMap(type.getRank());
  SmallVector<AffineMap> maps(width,
                              identity.dropResult(axis).insertResult(
                                  builder.getAffineConstantExpr(0), axis));
  maps.push_back(identity);
  auto pick = [&](OpBuilder &, Location, ValueRange elements) {
    Scalar column(builder, linalg::IndexOp::create(builder, axis));
    Value picked = elements.front();
    for (int64_t piece : llvm::seq<int64_t>(1, width))
      picked = arith::SelectOp::create(builder, (column == piece).getValue(),
                                       elements[piece], picked);
    linalg::YieldOp::create(builder, picked);
  };
  auto stack = GenericOp::create(
      builder, init.getType(), concat.getInputs(), init, maps,
      SmallVector(type.getRank(), utils::IteratorType::parallel), pick);
  IRRewriter(concat).replaceOp(concat,
                               castTo(builder, stack.getResult(0), type));
}

bool codegen::interleaveColumns(Operation *root) {
  bool hasChanged = false;
  root->walk([&](tensor::ConcatOp concat) {
    int64_t axis = concat.getDim();
    auto suits = [&](OpOperand &use) {
      return axis + 1 == concat.getRank() ||
             isa<tensor::DimOp>(use.getOwner()) || readsAsColumns(use, axis);
    };
    if (!isShortStack(concat) || !llvm::all_of(concat->getUses(), suits))
      return;
    replaceWithSelects(concat);
    hasChanged = true;
  });
  return hasChanged;
}
