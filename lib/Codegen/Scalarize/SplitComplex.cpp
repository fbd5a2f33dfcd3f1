//===- SplitComplex.cpp - Complex values as pairs of real ones ------------===//
//
//   vmap.map(%z : tensor<?xcomplex<f32>>)
//     ->  vmap.map(%re : tensor<?xf32>, %im : tensor<?xf32>)
//
// A lane or a thread then has nothing but real numbers.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Scalarize/SplitComplex.h"

#include "Codegen/Legalize/Arithmetic/Complex.h"
#include "IR/Number.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;
using namespace mlir::vmap;

static bool isComplex(Type type) {
  return isa<ComplexType>(getElementTypeOrSelf(type));
}

static bool touchesComplex(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), isComplex) ||
         llvm::any_of(op->getResultTypes(), isComplex);
}

static Type getPartType(Type type) {
  Type part = getRealType(getElementTypeOrSelf(type));
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.clone(part) : part;
}

/// Returns `items`, with those twice that stand for a complex one of `types`.
template <typename Range>
static auto repeatForParts(const Range &items, TypeRange types) {
  SmallVector<std::decay_t<decltype(*items.begin())>> repeated;
  for (auto [item, type] : llvm::zip_equal(items, types))
    repeated.append(isComplex(type) ? 2 : 1, item);
  return repeated;
}

static SmallVector<Type> flattenTypes(TypeRange types) {
  return llvm::map_to_vector(repeatForParts(types, types), getPartType);
}

namespace {
/// A value that has been split is a cast of its parts until the end, when the
/// casts that are still used become real ops.
class Splitter {
public:
  explicit Splitter(MapOp map) : b(map.getLoc(), map), root(map) {}
  MapOp run();

private:
  Values getParts(Value value);
  Values flatten(ValueRange values);
  void replace(ValueRange values, ValueRange flat);
  Operation *rebuildFlat(Operation *op);
  void rebuildTwice(Operation *op);
  void rewrite(Operation *op);
  void rewriteRegions(Operation *op, bool isFlat);

  FormulaBuilder b;
  Operation *root;
  SetVector<Operation *> casts;
};
} // namespace

Values Splitter::getParts(Value value) {
  if (Operation *cast = value.getDefiningOp(); casts.contains(cast))
    return cast->getOperands();
  // What comes from outside is taken apart once for all examples.
  OpBuilder::InsertionGuard guard(b);
  if (!root->isAncestor(value.getParentRegion()->getParentOp()))
    b.setInsertionPoint(root);
  if (isa<TensorType>(value.getType()))
    return splitParts(b, value);
  return {b.createOrFold<complex::ReOp>(value),
          b.createOrFold<complex::ImOp>(value)};
}

Values Splitter::flatten(ValueRange values) {
  Values flat;
  for (Value value : values)
    flat.append(isComplex(value.getType()) ? getParts(value) : Values{value});
  return flat;
}

void Splitter::replace(ValueRange values, ValueRange flat) {
  for (Value value : values) {
    ValueRange parts = flat.take_front(isComplex(value.getType()) ? 2 : 1);
    flat = flat.drop_front(parts.size());
    Value whole = parts.front();
    if (parts.size() == 2) {
      whole = UnrealizedConversionCastOp::create(b, value.getType(), parts)
                  .getResult(0);
      casts.insert(whole.getDefiningOp());
    }
    value.replaceAllUsesWith(whole);
  }
}

/// For an op that only passes values to its regions and back.
Operation *Splitter::rebuildFlat(Operation *op) {
  OperationState state(op->getLoc(), op->getName(), flatten(op->getOperands()),
                       flattenTypes(op->getResultTypes()), op->getAttrs());
  TypeRange operandTypes = op->getOperandTypes();
  if (auto generic = dyn_cast<linalg::GenericOp>(op)) {
    int32_t numInits = state.types.size();
    state.attributes.set(generic.getIndexingMapsAttrName(),
                         b.getArrayAttr(repeatForParts(
                             generic.getIndexingMaps(), operandTypes)));
    state.attributes.set(
        generic.getOperandSegmentSizeAttr(),
        b.getDenseI32ArrayAttr(
            {int32_t(state.operands.size()) - numInits, numInits}));
  } else if (auto map = dyn_cast<MapOp>(op)) {
    auto repeatAxes = [&](TypeRange types, BatchAxis (MapOp::*get)(unsigned)) {
      auto axes = llvm::map_range(llvm::seq(types.size()),
                                  [&](size_t at) { return (map.*get)(at); });
      return AxesAttr::get(b.getContext(), repeatForParts(axes, types));
    };
    state.attributes.set(map.getInAxesAttrName(),
                         repeatAxes(operandTypes, &MapOp::getInAxis));
    state.attributes.set(map.getOutAxesAttrName(),
                         repeatAxes(op->getResultTypes(), &MapOp::getOutAxis));
  }
  for (Region &region : op->getRegions())
    state.addRegion()->takeBody(region);
  Operation *flat = b.create(state);
  replace(op->getResults(), flat->getResults());
  op->erase();

  for (Region &region : flat->getRegions()) {
    for (Block &block : region) {
      Values whole(block.getArguments());
      for (Type type : flattenTypes(ValueRange(whole).getTypes()))
        block.addArgument(type, flat->getLoc());
      b.setInsertionPointToStart(&block);
      replace(whole, block.getArguments().drop_front(whole.size()));
      block.eraseArguments(0, whole.size());
    }
  }
  return flat;
}

/// For an op that treats the two parts alike and apart.
void Splitter::rebuildTwice(Operation *op) {
  Values flat = flatten(op->getOperands()), results;
  for (unsigned part : {0, 1}) {
    b.setInsertionPoint(op);
    Operation *copy = b.clone(*op);
    Value *next = flat.begin();
    for (OpOperand &operand : copy->getOpOperands()) {
      bool hasParts = isComplex(operand.get().getType());
      operand.set(next[hasParts ? part : 0]);
      next += hasParts ? 2 : 1;
    }
    results.push_back(copy->getResult(0));
    results.back().setType(getPartType(results.back().getType()));
    rewriteRegions(copy, /*isFlat=*/true);
    for (Region &region : copy->getRegions())
      region.front().getTerminator()->eraseOperand(1 - part);
  }
  b.setInsertionPoint(op);
  if (isComplex(op->getResult(0).getType()))
    replace(op->getResults(), results);
  else
    replace(op->getResults(), results.front());
  op->erase();
}

void Splitter::rewrite(Operation *op) {
  using namespace tensor;
  b.setInsertionPoint(op);
  b.setLoc(op->getLoc());
  if (!touchesComplex(op))
    return rewriteRegions(op, /*isFlat=*/false);
  if (isa<complex::CreateOp>(op)) {
    replace(op->getResults(), op->getOperands());
    op->erase();
  } else if (isa<complex::ReOp, complex::ImOp>(op)) {
    replace(op->getResults(),
            getParts(op->getOperand(0))[isa<complex::ImOp>(op)]);
    op->erase();
  } else if (op->hasTrait<OpTrait::ConstantLike>()) {
    op->moveBefore(root);
  } else if (isa<linalg::GenericOp, scf::ForOp, scf::IfOp, scf::IndexSwitchOp,
                 scf::WhileOp>(op)) {
    rewriteRegions(rebuildFlat(op), /*isFlat=*/true);
  } else if (isa<arith::SelectOp, CastOp, CollapseShapeOp, ConcatOp, DimOp,
                 EmptyOp, ExpandShapeOp, ExtractOp, ExtractSliceOp,
                 FromElementsOp, GenerateOp, InsertOp, InsertSliceOp, PadOp,
                 ReshapeOp, SplatOp>(op)) {
    rebuildTwice(op);
  }
}

void Splitter::rewriteRegions(Operation *op, bool isFlat) {
  for (Region &region : op->getRegions()) {
    for (Operation &nested : llvm::make_early_inc_range(region.getOps())) {
      if (!nested.hasTrait<OpTrait::IsTerminator>()) {
        rewrite(&nested);
      } else if (isFlat) {
        b.setInsertionPoint(&nested);
        nested.setOperands(flatten(nested.getOperands()));
      }
    }
  }
}

MapOp Splitter::run() {
  root = rebuildFlat(root);
  rewriteRegions(root, /*isFlat=*/true);
  for (Operation *cast : casts) {
    b.setInsertionPoint(cast);
    Value whole = cast->getResult(0);
    if (!whole.use_empty())
      whole.replaceAllUsesWith(
          isa<TensorType>(whole.getType())
              ? joinParts(b, cast->getOperands())
              : complex::CreateOp::create(b, whole.getType(),
                                          cast->getOperands()));
    cast->erase();
  }
  return cast<MapOp>(root);
}

MapOp codegen::splitComplex(MapOp map) {
  SmallVector<linalg::LinalgOp> named;
  bool hasComplex = false;
  map.walk([&](Operation *op) {
    if (!touchesComplex(op))
      return;
    hasComplex = true;
    if (isa<linalg::LinalgOp>(op) && !isa<linalg::GenericOp>(op))
      named.push_back(cast<linalg::LinalgOp>(op));
  });
  if (!hasComplex)
    return map;
  IRRewriter rewriter(map);
  for (linalg::LinalgOp op : named) {
    rewriter.setInsertionPoint(op);
    (void)linalg::generalizeNamedOp(rewriter, op);
  }
  map.walk([](Operation *op) {
    if (isa_and_present<complex::ComplexDialect>(op->getDialect()))
      expandComplex(op);
  });
  return Splitter(map).run();
}
