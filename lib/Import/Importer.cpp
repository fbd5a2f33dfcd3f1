//===- Importer.cpp - How to import an op ---------------------------------===//

#include "Import/Importer.h"

#include "Import/Conversions.h"
#include "Import/Numbers.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::vmap;

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

/// Gives the bits of `value` another element type.
static Value retype(ImplicitLocOpBuilder &builder, Value value, Type element) {
  Type current = getElementTypeOrSelf(value);
  if (current == element)
    return value;
  auto tensor = dyn_cast<TensorType>(value.getType());
  Type type = tensor ? tensor.clone(element) : element;
  Operation *source = value.getDefiningOp();
  if (isa_and_nonnull<tensor::BitcastOp, quant::StorageCastOp>(source) &&
      source->getOperand(0).getType() == type)
    return source->getOperand(0);

  auto isUniform = llvm::IsaPred<quant::UniformQuantizedType,
                                 quant::UniformQuantizedPerAxisType,
                                 quant::UniformQuantizedSubChannelType>;
  if (isUniform(current) || isUniform(element))
    return quant::StorageCastOp::create(builder, type, value);
  if (tensor && current.isInteger() && element.isInteger())
    return tensor::BitcastOp::create(builder, type, value);
  return UnrealizedConversionCastOp::create(builder, type, value).getResult(0);
}

Value Importer::read(Value operand) {
  return retype(*this, operand, Numbers(operand).getType());
}

Value Importer::readNumbers(Value operand) {
  Type type = Numbers(operand).getType();
  if (type.isFloat() && type.getIntOrFloatBitWidth() < 16)
    return convert(operand, getF32Type());
  return read(operand);
}

Scalar Importer::readScalar(Value operand) {
  Value tensor = read(operand);
  if (DenseElementsAttr value;
      matchPattern(tensor, m_Constant(&value)) && value.size() == 1)
    return wrap(readConstant(value.getSplatValue<Attribute>()));
  int64_t rank = getRank(tensor);
  for (int64_t axis : llvm::seq(rank))
    require(size(tensor, axis) == 1, "a scalar has several elements, or none");
  Values zeros(rank, arith::ConstantIndexOp::create(*this, 0));
  return wrap(tensor::ExtractOp::create(*this, tensor, zeros).getResult());
}

Value Importer::readConstant(Attribute value) {
  auto typed = dyn_cast<TypedAttr>(value);
  if (!isa<IntegerAttr, FloatAttr, ElementsAttr>(value) || !typed)
    return refuse("its value is not a number or a tensor");
  Type type = Numbers(typed.getType()).getType();
  if (auto integer = dyn_cast<IntegerAttr>(value))
    typed = getIntegerAttr(type, integer.getValue());
  else if (auto dense = dyn_cast<DenseIntElementsAttr>(value))
    typed = dense.bitcast(type);
  else if (auto blob = dyn_cast<DenseResourceElementsAttr>(value))
    typed = DenseResourceElementsAttr::get(blob.getType().clone(type),
                                           blob.getRawHandle());
  else if (auto sparse = dyn_cast<SparseElementsAttr>(value))
    return readConstant(DenseElementsAttr::get(
        sparse.getType(), llvm::to_vector(sparse.getValues<Attribute>())));
  return arith::ConstantOp::create(*this, typed);
}

//===----------------------------------------------------------------------===//
// Extents
//===----------------------------------------------------------------------===//

/// Returns the extent of which `extent` is a copy, if there is one.
static std::optional<ExtentRef> getCopiedExtent(ExtentRef extent) {
  if (extent.isScalar()) {
    auto dim = extent.value.getDefiningOp<tensor::DimOp>();
    auto type = dim ? dyn_cast<RankedTensorType>(dim.getSource().getType())
                    : RankedTensorType();
    int64_t axis = type ? dim.getConstantIndex().value_or(-1) : -1;
    if (axis < 0 || axis >= type.getRank())
      return std::nullopt;
    return ExtentRef{dim.getSource(), axis};
  }
  auto result = dyn_cast<OpResult>(extent.value);
  std::optional<ExtentSources> sources =
      result ? getExtentSources(result, extent.axis) : std::nullopt;
  if (!sources || !sources->isCopy)
    return std::nullopt;
  return sources->refs.front();
}

ExtentRef ExtentOrigins::find(ExtentRef extent) {
  ExtentRef origin = extent;
  while (!known.contains(origin.getKey())) {
    std::optional<ExtentRef> copied = getCopiedExtent(origin);
    if (!copied)
      break;
    origin = *copied;
  }
  origin = known.lookup_or(origin.getKey(), origin);
  return known[extent.getKey()] = origin;
}

/// Returns null unless `value` is arithmetic on integer constants.
static IntegerAttr evaluate(Value value) {
  if (IntegerAttr constant; matchPattern(value, m_Constant(&constant)))
    return constant;
  Operation *op = value.getDefiningOp();
  if (!op || !isa_and_nonnull<arith::ArithDialect, math::MathDialect>(
                 op->getDialect()))
    return {};
  SmallVector<Attribute> operands;
  for (Value operand : op->getOperands())
    if (!operands.emplace_back(evaluate(operand)))
      return {};
  SmallVector<OpFoldResult> results;
  if (failed(op->fold(operands, results)) || results.size() != 1)
    return {};
  if (auto same = dyn_cast<Value>(results.front()))
    return evaluate(same);
  return dyn_cast<IntegerAttr>(cast<Attribute>(results.front()));
}

OpFoldResult Importer::fold(Scalar index) {
  Value value = index.materialize(*this, getIndexType());
  if (IntegerAttr constant = evaluate(value))
    return constant;
  return value;
}

Scalar Importer::simplify(Scalar x) {
  IntegerAttr constant = evaluate(x.getValue());
  return constant ? wrap(arith::ConstantOp::create(*this, constant).getResult())
                  : x;
}

OpFoldResult Importer::traceSize(Value tensor, int64_t axis) {
  if (!getTensorType(tensor).isDynamicDim(axis))
    return getSize(*this, tensor, axis);
  return buildExtent(*this, getLoc(), origins.find({tensor, axis}));
}

bool Importer::areSame(ExtentRef extent, OpFoldResult size) {
  auto value = dyn_cast<Value>(size);
  return value ? origins.areSame(extent, {value})
               : getSize(*this, extent.value, extent.axis) == size;
}

//===----------------------------------------------------------------------===//
// Conditions
//===----------------------------------------------------------------------===//

Value Importer::refuse(const Twine &reason) {
  if (!refusal)
    refusal = reason.str();
  return {};
}

void Importer::require(Scalar condition, const Twine &message) {
  IntegerAttr known = evaluate(condition.getValue());
  if (!known)
    cf::AssertOp::create(*this, condition.getValue(),
                         (op->getName().getStringRef() + ": " + message).str());
  else if (known.getValue().isZero())
    refuse(message);
}

void Importer::requireEqual(ExtentRef lhs, ExtentRef rhs,
                            const Twine &message) {
  if (!origins.areSame(lhs, rhs))
    require(size(lhs.value, lhs.axis) == size(rhs.value, rhs.axis), message);
}

//===----------------------------------------------------------------------===//
// Tensors
//===----------------------------------------------------------------------===//

Value Importer::take(Value tensor, ArrayRef<OpFoldResult> sizes,
                     function_ref<void(Scalars &)> locate) {
  return generate(sizes, [&](ArrayRef<Scalar> position) {
    Scalars indices(position);
    locate(indices);
    return Scalars{extract(tensor, indices).to(getElementTypeOrSelf(tensor))};
  })[0];
}

Value Importer::pad(Value tensor, Scalar fill, ArrayRef<OpFoldResult> low,
                    ArrayRef<OpFoldResult> high) {
  if (llvm::all_of(low, isZeroInteger) && llvm::all_of(high, isZeroInteger))
    return tensor;
  return tensor::PadOp::create(
      *this, /*resultType=*/Type(), tensor, low, high,
      fill.materialize(*this, getElementTypeOrSelf(tensor)));
}

Value Importer::slice(Value tensor, ArrayRef<OpFoldResult> offsets,
                      ArrayRef<OpFoldResult> sizes) {
  return tensor::ExtractSliceOp::create(*this, tensor, offsets, sizes,
                                        Sizes(sizes.size(), getIndexAttr(1)));
}

Value Importer::stretch(Value tensor, ArrayRef<OpFoldResult> sizes) {
  Sizes stretched = getSizes(*this, tensor);
  SmallVector<std::pair<size_t, Scalar>> unitTests;
  Scalar isShort = constant(0, getI1Type());
  for (auto [axis, wanted] : llvm::enumerate(sizes)) {
    if (!wanted || !getTensorType(tensor).isDynamicDim(axis))
      continue;
    Scalar extent = wrap(std::exchange(stretched[axis], wanted));
    Scalar isUnit = extent == 1;
    require(isUnit | (extent == wrap(wanted)), "the operands differ on axis " +
                                                   Twine(axis) +
                                                   ", and neither extent is 1");
    isShort = isShort | (extent != wrap(wanted));
    unitTests.emplace_back(axis, isUnit);
  }
  if (unitTests.empty())
    return tensor;

  auto repeat = [&] {
    Value repeated = take(tensor, stretched, [&](Scalars &indices) {
      for (auto &[axis, isUnit] : unitTests)
        indices[axis] = select(isUnit, 0, indices[axis]);
    });
    return Scalars{wrap(castTo(*this, repeated, tensor.getType()))};
  };
  return when(isShort, repeat, wrap(tensor))[0].getValue();
}

Values Importer::stretch(ValueRange tensors) {
  Sizes sizes;
  for (int64_t axis : llvm::seq(getRank(tensors.front()))) {
    Values wide = llvm::filter_to_vector(tensors, [&](Value tensor) {
      return getTensorType(tensor).getDimSize(axis) != 1;
    });
    if (llvm::all_of(wide, [&](Value tensor) {
          return origins.areSame({tensor, axis}, {wide.front(), axis});
        })) {
      sizes.emplace_back();
      continue;
    }
    const Value *fixed = llvm::find_if(wide, [&](Value tensor) {
      return !getTensorType(tensor).isDynamicDim(axis);
    });
    Scalar extent = size(fixed == wide.end() ? wide.front() : *fixed, axis);
    if (fixed == wide.end())
      for (Value tensor : llvm::drop_begin(wide))
        extent = select(extent == 1, size(tensor, axis), extent);
    sizes.push_back(fold(extent));
  }
  return llvm::map_to_vector(
      tensors, [&](Value tensor) { return stretch(tensor, sizes); });
}

//===----------------------------------------------------------------------===//
// The driver
//===----------------------------------------------------------------------===//

/// Gives `op` the ranked tensors that its unranked operands were cast from.
static void recoverRanks(Operation *op, Importer &b) {
  bool hasChanged = false;
  for (OpOperand &operand : op->getOpOperands()) {
    while (isa<UnrankedTensorType>(operand.get().getType())) {
      auto cast = operand.get().getDefiningOp<tensor::CastOp>();
      if (!cast) {
        b.refuse("the rank of operand #" + Twine(operand.getOperandNumber()) +
                 " is not known");
        break;
      }
      operand.set(cast.getSource());
      hasChanged = true;
    }
  }
  if (!hasChanged)
    return;
  // The verifier has not seen these shapes.
  ScopedDiagnosticHandler handler(
      op->getContext(), [&](Diagnostic &error) { b.refuse(error.str()); });
  (void)op->getName().verifyInvariants(op);
}

Value Importer::write(Value value, Type type) {
  Type element = getElementTypeOrSelf(type);
  auto tensor = dyn_cast<TensorType>(type);
  if (!tensor)
    return retype(*this, value, element);
  if (failed(verifyCompatibleShape(value.getType(), type)))
    return refuse(llvm::formatv("its result is a {0}, and not a {1}",
                                value.getType(), type));
  if (getElementTypeOrSelf(value) != element) {
    // The next op sees through a change of rank, and then one of element type.
    value = convert(value, Numbers(type).getType());
    if (tensor.hasRank())
      value = castTo(*this, value, tensor.clone(Numbers(type).getType()));
    value = retype(*this, value, element);
  }
  return castTo(*this, value, type);
}

static bool hasNumbers(Type type) {
  return isa<IntegerType, IndexType, FloatType, ComplexType>(
             Numbers(type).getType()) ||
         !isa<TensorType>(type);
}

/// Replaces `op`, or leaves the code as it was and says why.
static std::optional<std::string>
applyConversion(Operation *op, const Conversions &conversions,
                ExtentOrigins &origins) {
  Importer b(op, origins);
  Operation *previous = op->getPrevNode();
  Values operands = op->getOperands();
  if (!llvm::all_of(op->getOperandTypes(), hasNumbers) ||
      !llvm::all_of(op->getResultTypes(), hasNumbers))
    b.refuse("its elements are not integers or floats");
  recoverRanks(op, b);

  Values results;
  if (!b.getRefusal())
    results = conversions.at(op->getName().getStringRef())(op, b);
  if (!b.getRefusal())
    for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes()))
      result = b.write(result, type);

  if (b.getRefusal()) {
    op->setOperands(operands);
    while (op->getPrevNode() != previous)
      op->getPrevNode()->erase();
    origins = {};
  } else {
    op->replaceAllUsesWith(results);
    op->erase();
  }
  return b.getRefusal();
}

/// Returns whether there was anything to convert.
static bool convertNestedOps(Operation *root, const Conversions &conversions,
                             ExtentOrigins &origins, RefusalFn refuse) {
  bool hasMatched = false;
  for (Region &region : root->getRegions()) {
    for (Block &block : region) {
      for (Operation &op : llvm::make_early_inc_range(block)) {
        Operation *previous = op.getPrevNode(), *next = op.getNextNode();
        if (conversions.contains(op.getName().getStringRef())) {
          hasMatched = true;
          if (auto reason = applyConversion(&op, conversions, origins))
            refuse(&op, *reason);
        }
        // What stands for the op now may hold the ops of its regions.
        for (auto built = previous ? ++previous->getIterator() : block.begin();
             built != block.end() && &*built != next; ++built)
          hasMatched |= convertNestedOps(&*built, conversions, origins, refuse);
      }
    }
  }
  return hasMatched;
}

void vmap::applyConversions(Operation *root, const Conversions &conversions,
                            RefusalFn refuse) {
  ExtentOrigins origins;
  if (convertNestedOps(root, conversions, origins, refuse))
    cancelCasts(root);
}
