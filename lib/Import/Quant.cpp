//===- Quant.cpp - The quant dialect and its types ------------------------===//

#include "mlir/Dialect/Quant/IR/Quant.h"
#include "Import/Conversions.h"
#include "Import/Numbers.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

namespace {
/// The scales and zero points of a uniform quantized type. An element has one
/// of each, by the block that it lies in on each axis of `blocks`.
struct Quantization {
  struct Blocks {
    int64_t axis, size, count, stride;
  };

  explicit Quantization(quant::QuantizedType type);

  SmallVector<double> scales, zeroPoints;
  SmallVector<Blocks> blocks;
};
} // namespace

Quantization::Quantization(quant::QuantizedType type) {
  if (auto whole = dyn_cast<quant::UniformQuantizedType>(type)) {
    scales.push_back(whole.getScale());
    zeroPoints.push_back(whole.getZeroPoint());
    return;
  }
  if (auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(type)) {
    llvm::append_range(scales, perAxis.getScales());
    llvm::append_range(zeroPoints, perAxis.getZeroPoints());
    blocks.push_back({perAxis.getQuantizedDimension(), 1,
                      static_cast<int64_t>(scales.size()), 1});
    return;
  }
  auto blockwise = cast<quant::UniformQuantizedSubChannelType>(type);
  for (APFloat scale : blockwise.getScales().getValues<APFloat>())
    scales.push_back(scale.convertToDouble());
  for (APInt zeroPoint : blockwise.getZeroPoints().getValues<APInt>())
    zeroPoints.push_back(zeroPoint.roundToDouble(type.isSigned()));
  ArrayRef<int64_t> counts = blockwise.getScales().getType().getShape();
  SmallVector<int64_t> strides = computeStrides(counts);
  for (auto [axis, size] : blockwise.getBlockSizeInfo())
    blocks.push_back({axis, size, counts[axis], strides[axis]});
}

/// Applies `fn(element, scale, zeroPoint)` to a scalar or a tensor. The last
/// two have the type that the expressed one is computed in.
static Value mapQuantized(Importer &b, Value input, quant::QuantizedType type,
                          function_ref<Scalar(Scalar, Scalar, Scalar)> fn) {
  Type real = type.getExpressedType();
  if (real.getIntOrFloatBitWidth() < 32)
    real = b.getF32Type();
  Quantization quantization(type);
  if (quantization.blocks.empty()) {
    auto apply = [&](Scalar x) {
      return fn(x, b.constant(quantization.scales.front(), real),
                b.constant(quantization.zeroPoints.front(), real));
    };
    return isa<TensorType>(input.getType()) ? b.map(input, apply)
                                            : apply(b.wrap(input)).getValue();
  }

  for (const Quantization::Blocks &blocks : quantization.blocks)
    b.require(b.size(input, blocks.axis) == blocks.size * blocks.count,
              "the scales do not cover axis " + Twine(blocks.axis));
  auto buildTable = [&](ArrayRef<double> values) {
    return b.readConstant(DenseElementsAttr::get(
        RankedTensorType::get(values.size(), real),
        llvm::map_to_vector(values, [&](double value) -> Attribute {
          return b.getFloatAttr(real, value);
        })));
  };
  Value scales = buildTable(quantization.scales);
  Value zeroPoints = buildTable(quantization.zeroPoints);
  return b.map(input, [&](Scalar x) {
    Scalar entry = b.constant(0, b.getIndexType());
    for (const Quantization::Blocks &blocks : quantization.blocks)
      entry = entry + b.index(blocks.axis) / blocks.size * blocks.stride;
    return fn(x, b.extract(scales, entry), b.extract(zeroPoints, entry));
  });
}

// quant.qcast %x  =>  clamp(roundeven(%x / scale + zeroPoint))
//
// UPSTREAM(quantize-overflow): --lower-quant-ops converts to the storage type
// before it clamps, so a value out of range is poison.
static Value convertQuantize(quant::QuantizeCastOp op, Importer &b) {
  quant::QuantizedType type = op.getQuantizedType();
  Numbers stored(type);
  return mapQuantized(
      b, op.getInput(), type, [&](Scalar x, Scalar scale, Scalar zeroPoint) {
        Scalar code =
            stored.saturate(x.to(scale.getType()) / scale + zeroPoint);
        return stored.min(stored.max(code, type.getStorageTypeMin()),
                          type.getStorageTypeMax());
      });
}

// quant.dcast %q  =>  (%q - zeroPoint) * scale
static Value convertDequantize(quant::DequantizeCastOp op, Importer &b) {
  Numbers stored(op.getInput());
  return mapQuantized(
      b, b.read(op.getInput()), op.getQuantizedType(),
      [&](Scalar code, Scalar scale, Scalar zeroPoint) {
        Scalar x = (stored.convert(code, scale.getType()) - zeroPoint) * scale;
        return x.to(op.getFloatType());
      });
}

void vmap::populateQuantConversions(Conversions &conversions) {
  addConversion(conversions, convertQuantize);
  addConversion(conversions, convertDequantize);
  addConversion(conversions, [](quant::StorageCastOp op, Importer &b) {
    return b.read(op.getInput());
  });
}

void vmap::stripQuantizedTypes(ModuleOp module) {
  if (!module.getContext()->getLoadedDialect<quant::QuantDialect>())
    return;
  AttrTypeReplacer replacer;
  replacer.addReplacement([](quant::QuantizedType type) {
    return std::pair(Numbers(type).getType(), WalkResult::skip());
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  module.walk([](Operation *op) {
    if (isa<quant::StorageCastOp, UnrealizedConversionCastOp>(op) &&
        op->getOperandTypes() == op->getResultTypes()) {
      op->replaceAllUsesWith(op->getOperands());
      op->erase();
    }
  });
}

LogicalResult vmap::checkQuantizedAxes(MapOp map) {
  auto check = [&](Value example, BatchAxis axis) -> LogicalResult {
    if (!axis || !isa<quant::UniformQuantizedPerAxisType,
                      quant::UniformQuantizedSubChannelType>(
                     getElementTypeOrSelf(example)))
      return success();
    return emitError(map.getLoc())
           << "cannot map a tensor whose scales go by axis; run --vmap-import "
              "first, which leaves its stored integers";
  };
  for (BlockArgument input : map.getBody()->getArguments())
    if (failed(check(input, map.getInAxis(input.getArgNumber()))))
      return failure();
  for (auto [position, result] : llvm::enumerate(map.getYieldedValues()))
    if (failed(check(result, map.getOutAxis(position))))
      return failure();
  return success();
}
