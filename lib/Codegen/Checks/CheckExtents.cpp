//===- CheckExtents.cpp - Dynamic extents that must fit each other --------===//
//
//   linalg.dot ins(%a, %b : tensor<?xf32>, tensor<?xf32>)
//     ->  cf.assert (tensor.dim %a == tensor.dim %b);  linalg.dot ...
//
// Upstream leaves such an op undefined, and folds it as if its extents did fit.
// So this runs first, on the code for one example. An assertion is then masked
// and skipped along with its op.
//
// Upstream's generate-runtime-verification checks indices too, asks each
// intermediate tensor for its extents, and knows only some of these ops.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Checks/Requirements.h"
#include "Codegen/Passes.h"
#include "VmapDialect/IR/MapOps.h"
#include "VmapDialect/IR/Primitive.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_CHECKEXTENTSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using arith::CmpIPredicate;

static bool isDynamic(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && !shaped.hasStaticShape();
}

/// Returns whether the verifier has had to take some size of `op` on trust.
static bool hasDynamicSizes(Operation *op) {
  if (auto slice = dyn_cast<OffsetSizeAndStrideOpInterface>(op);
      slice && !slice.getSizes().empty())
    return true;
  if (isa<tensor::PadOp>(op) && op->getNumOperands() > 1)
    return true;
  return llvm::any_of(op->getOperandTypes(), isDynamic) ||
         llvm::any_of(op->getResultTypes(), isDynamic);
}

/// Moves `assertions` in front of `op`, and as far up as their operands and
/// `fence` let them. Canonicalization takes what a cast claims of an extent to
/// the ops before it.
static void hoist(Block &assertions, Operation *op, Operation *&fence) {
  Block *block = op->getBlock();
  assertions.walk([&](Operation *user) {
    for (Value operand : user->getOperands())
      if (Operation *source = operand.getDefiningOp();
          source && source->getBlock() == block &&
          (!fence || fence->isBeforeInBlock(source)))
        fence = source;
  });
  auto place = fence ? std::next(fence->getIterator()) : block->begin();
  fence = &assertions.back();
  block->getOperations().splice(place, assertions.getOperations());
}

/// Gives the users of `op`, which is never reached, other tensors. Once its
/// constants were folded in, it would not verify.
static void disconnect(Operation *op) {
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  for (Value result : op->getResults()) {
    auto type = cast<RankedTensorType>(result.getType());
    SmallVector<Value> sizes(type.getNumDynamicDims(),
                             arith::ConstantIndexOp::create(builder, 1));
    result.replaceAllUsesWith(tensor::EmptyOp::create(builder, type, sizes));
  }
}

namespace {
class ModuleChecker {
public:
  /// `discarded` takes the ops that are to go. While `known` lives, no value
  /// may take the address of one that it has met.
  explicit ModuleChecker(Block &discarded) : discarded(discarded) {}

  void check(Block &block);

private:
  LogicalResult check(Operation *op, Operation *anchor, Operation *&fence);
  void learnFrom(Operation *op);
  void discard(Operation *op) {
    op->dropAllReferences();
    op->moveBefore(&discarded, discarded.end());
  }

  Block &discarded;
  KnownExtents known;
};
} // namespace

/// Puts the assertions of `op` in front of `anchor`, or discards it and fails.
LogicalResult ModuleChecker::check(Operation *op, Operation *anchor,
                                   Operation *&fence) {
  if (!hasDynamicSizes(op))
    return success();
  Block assertions;
  LogicalResult canPass = buildRequirements(op, known, assertions);
  for (Operation &built : llvm::make_early_inc_range(llvm::reverse(assertions)))
    if (isOpTriviallyDead(&built))
      discard(&built);
  if (!assertions.empty())
    hoist(assertions, anchor, fence);
  if (failed(canPass)) {
    disconnect(op);
    discard(op);
  }
  return canPass;
}

/// Asking for each formula in program order also keeps the recursion shallow.
void ModuleChecker::learnFrom(Operation *op) {
  for (Value result : op->getResults()) {
    if (result.getType().isIndex() && op->getNumOperands() == 2)
      known.get(ExtentRef{result});
    if (isDynamic(result.getType()))
      for (AffineExpr extent : known.getShape(result))
        known.learnSize(extent);
  }
  auto assertion = dyn_cast<cf::AssertOp>(op);
  auto test = assertion ? assertion.getArg().getDefiningOp<arith::CmpIOp>()
                        : arith::CmpIOp();
  if (test && test.getPredicate() == CmpIPredicate::eq &&
      test.getLhs().getType().isIndex())
    known.learnEqual(known.get(ExtentRef{test.getLhs()}),
                     known.get(ExtentRef{test.getRhs()}));
}

void ModuleChecker::check(Block &block) {
  KnownExtents::Scope scope(known);
  // The last op that an assertion must follow: the program's own failures, and
  // those of our primitives, come first.
  Operation *fence = nullptr;
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block))) {
    if (auto writes = dyn_cast<scf::InParallelOp>(op)) {
      for (Operation &write :
           llvm::make_early_inc_range(writes.getYieldingOps()))
        (void)check(&write, op, fence);
      continue;
    }
    if (failed(check(op, op, fence)))
      continue;
    for (Region &region : op->getRegions())
      for (Block &nested : region)
        check(nested);
    learnFrom(op);
    if (isa<PrimitiveOpInterface, scf::WhileOp, MapOp>(op) ||
        !isMemoryEffectFree(op))
      fence = op;
  }
}

namespace {
struct CheckExtents : codegen::impl::CheckExtentsPassBase<CheckExtents> {
  using Base::Base;

  void runOnOperation() override {
    Block discarded;
    ModuleChecker(discarded).check(*getOperation().getBody());
  }
};
} // namespace
