//===- Variants.cpp - A row with other types or extents -------------------===//

#include "Variants.h"

#include "VmapDialect/IR/Primitive.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::test;

Variant::Variant(const Row &row)
    : module(ModuleOp::create(row.function->getLoc())) {
  module->push_back(row.function->clone());
  for (Operation &op : *row.function->getBlock())
    if (!SymbolTable::symbolKnownUseEmpty(&op, row.function))
      module->push_back(op.clone());
}

func::FuncOp Variant::getFunction() const {
  return *getModule().getOps<func::FuncOp>().begin();
}

/// Returns the number, or tensor of numbers, `value` with elements of `type`.
static Attribute convertConstant(Attribute value, Type type) {
  if (auto real = dyn_cast<FloatAttr>(value))
    return FloatAttr::get(type, real.getValueAsDouble());
  if (auto integer = dyn_cast<IntegerAttr>(value))
    return IntegerAttr::get(
        type, integer.getValue().sextOrTrunc(type.getIntOrFloatBitWidth()));
  auto dense = cast<DenseElementsAttr>(value);
  return DenseElementsAttr::get(
      dense.getType().clone(type),
      llvm::map_to_vector(dense.getValues<Attribute>(), [&](Attribute element) {
        return convertConstant(element, type);
      }));
}

LogicalResult Variant::retype(Type type) {
  Builder builder(type.getContext());
  Type original =
      type.isInteger() ? Type(builder.getI32Type()) : builder.getF32Type();
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](Type candidate) -> std::optional<Type> {
    return candidate == original ? std::optional(type) : std::nullopt;
  });

  // Other attributes keep their types: an i32 may be a count or an enum.
  module->walk([&](Operation *op) {
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (isa<TypeAttr>(attribute.getValue()))
        op->setAttr(attribute.getName(),
                    replacer.replace(attribute.getValue()));
    if (auto constant = dyn_cast<arith::ConstantOp>(op);
        constant && getElementTypeOrSelf(constant.getType()) == original)
      constant.setValueAttr(
          cast<TypedAttr>(convertConstant(constant.getValue(), type)));
    replacer.replaceElementsIn(op, /*replaceAttrs=*/false,
                               /*replaceLocs=*/false, /*replaceTypes=*/true);
  });
  return verify(getModule());
}

/// An extent of 1 stays, because only a static one broadcasts.
static Type getDynamicType(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return type;
  return tensor.clone(
      llvm::map_to_vector(tensor.getShape(), [](int64_t extent) {
        return extent == 1 ? extent : ShapedType::kDynamic;
      }));
}

/// Gives `value` a less static type. Users that cannot follow get a cast.
static void relaxType(Value value, Type type) {
  Type original = value.getType();
  if (type == original)
    return;
  value.setType(type);
  OpBuilder builder(type.getContext());
  builder.setInsertionPointAfterValue(value);
  auto restored =
      tensor::CastOp::create(builder, value.getLoc(), original, value);
  value.replaceUsesWithIf(restored, [&](OpOperand &use) {
    Operation *user = use.getOwner();
    return user != restored &&
           (user->getBlock() != restored->getBlock() ||
            !isa<PrimitiveOpInterface, func::ReturnOp>(user));
  });
  if (restored->use_empty())
    restored->erase();
}

LogicalResult Variant::makeExtentsDynamic(const Row &row) {
  func::FuncOp function = getFunction();
  Block &body = function.front();
  for (auto [value, argument] : llvm::zip(body.getArguments(), row.arguments))
    if (!argument.isStatic)
      relaxType(value, getDynamicType(value.getType()));

  for (Operation *op : llvm::to_vector(body.getOps<PrimitiveOpInterface>())) {
    SmallVector<Type> types;
    if (failed(cast<InferTypeOpInterface>(op).inferReturnTypes(
            op->getContext(), op->getLoc(), op->getOperands(),
            op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
            op->getRegions(), types)))
      return failure();
    for (auto [result, type] : llvm::zip(op->getResults(), types))
      relaxType(result,
                cast<ShapedType>(type).clone(getElementTypeOrSelf(result)));
  }
  function.setType(FunctionType::get(function.getContext(),
                                     body.getArgumentTypes(),
                                     body.getTerminator()->getOperandTypes()));
  return verify(getModule());
}

bool test::canHaveDynamicExtents(const Row &row) {
  func::FuncOp function = row.function;
  return llvm::any_of(function.getArguments(), [&](BlockArgument value) {
    return !row.arguments[value.getArgNumber()].isStatic &&
           getDynamicType(value.getType()) != value.getType() &&
           llvm::any_of(value.getUsers(), llvm::IsaPred<PrimitiveOpInterface>);
  });
}
