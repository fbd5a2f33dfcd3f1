//===- Draws.cpp - What tells one stablehlo.rng from another --------------===//

#include "Import/StableHLO/Draws.h"

#include "VmapDialect/IR/MapOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::vmap;

static bool isNamed(Operation *op, ArrayRef<StringRef> names) {
  return llvm::is_contained(names, op->getName().getStringRef());
}

bool hlo::isUnnumberedDraw(Operation *op) {
  return isNamed(op, {"stablehlo.rng"}) && !op->hasAttr(kDrawNumber);
}

static Value buildScalar(ImplicitLocOpBuilder &builder, StringRef name,
                         ValueRange operands, std::optional<int64_t> value) {
  auto type = RankedTensorType::get({}, builder.getI64Type());
  OperationState state(builder.getLoc(), name, operands, type);
  if (value)
    state.addAttribute("value", DenseElementsAttr::get(type, *value));
  return builder.create(state)->getResult(0);
}

// while(%x) { rng(..) }  =>  while(%x, %trip = 0) { rng(.., %trip); %trip + 1 }
static void countTrips(Operation *loop, ArrayRef<Operation *> draws) {
  ImplicitLocOpBuilder builder(loop->getLoc(), loop);
  Value zero = buildScalar(builder, "stablehlo.constant", {}, 0);
  Value one = buildScalar(builder, "stablehlo.constant", {}, 1);
  OperationState state(loop->getLoc(), loop->getName(), loop->getOperands(),
                       loop->getResultTypes(), loop->getAttrs());
  state.addOperands(zero);
  state.addTypes(zero.getType());
  Value trip;
  for (Region &region : loop->getRegions()) {
    trip = region.addArgument(zero.getType(), loop->getLoc());
    for (Operation *draw : draws)
      if (region.isAncestor(draw->getParentRegion()))
        draw->insertOperands(draw->getNumOperands(), trip);
  }
  for (Region &region : loop->getRegions())
    state.addRegion()->takeBody(region);
  Operation *counted = builder.create(state);
  loop->replaceAllUsesWith(counted->getResults().drop_back());
  loop->erase();

  Operation &exit = counted->getRegion(1).front().back();
  builder.setInsertionPoint(&exit);
  exit.insertOperands(exit.getNumOperands(),
                      buildScalar(builder, "stablehlo.add", {trip, one}, {}));
}

LogicalResult hlo::numberDraws(ModuleOp module) {
  SmallVector<Operation *> draws;
  DenseSet<StringAttr> callees;
  module.walk([&](Operation *op) {
    if (isUnnumberedDraw(op))
      draws.push_back(op);
    if (op != module)
      op->getAttrDictionary().walk(
          [&](SymbolRefAttr name) { callees.insert(name.getLeafReference()); });
  });

  llvm::MapVector<Operation *, SmallVector<Operation *>> loops;
  for (auto [number, draw] : llvm::enumerate(draws)) {
    if (draw->getNumOperands() != 3)
      return emitError(draw->getLoc(), "cannot import 'stablehlo.rng': it "
                                       "takes two parameters and a shape");
    Operation *parent = draw->getParentOp();
    for (;; parent = parent->getParentOp()) {
      if (isNamed(parent, {"stablehlo.while"}) && parent->getNumRegions() == 2)
        loops[parent].push_back(draw);
      else if (!isa<MapOp>(parent) &&
               !isNamed(parent, {"stablehlo.case", "stablehlo.if"}))
        break;
    }
    auto function = dyn_cast<func::FuncOp>(parent);
    if (!function || !function.getBody().hasOneBlock() ||
        callees.contains(function.getSymNameAttr()))
      return emitError(draw->getLoc(),
                       "cannot import 'stablehlo.rng': in this place it would "
                       "repeat its numbers; pass a key, as jax.random does");
    draw->setAttr(kDrawNumber, Builder(module).getI64IntegerAttr(number));
  }
  for (auto &[loop, inside] : loops)
    countTrips(loop, inside);
  if (!draws.empty())
    emitWarning(draws.front()->getLoc(),
                "'stablehlo.rng' has no key, so it draws the same numbers in "
                "every call and for every example; jax.random takes one");
  return success();
}
