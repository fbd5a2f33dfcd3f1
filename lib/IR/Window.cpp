//===- Window.cpp - How a window slides over an image ---------------------===//

#include "IR/Window.h"

using namespace mlir;
using namespace mlir::vmap;

LogicalResult vmap::requireSpatialEntries(ShapeInference &infer,
                                          size_t numEntries, int64_t numSpatial,
                                          StringRef name, int64_t perAxis) {
  if (static_cast<int64_t>(numEntries) == perAxis * numSpatial)
    return success();
  return infer.emitError() << name << " must have length "
                           << perAxis * numSpatial << " (" << perAxis
                           << " for each spatial axis), but has length "
                           << numEntries;
}

LogicalResult vmap::requireNonEmpty(ShapeInference &infer,
                                    ArrayRef<Extent> spatial, StringRef name) {
  for (Extent extent : spatial)
    if (failed(infer.requireAtLeast(extent, infer.getConstant(1),
                                    name + " must have no empty spatial axis")))
      return failure();
  return success();
}

Shape vmap::getConstantShape(ShapeInference &infer, ArrayRef<int64_t> extents) {
  return llvm::map_to_vector<4>(
      extents, [&](int64_t extent) { return infer.getConstant(extent); });
}

/// No span, reach or padded extent overflows with entries of this size.
static LogicalResult requireModerate(ShapeInference &infer,
                                     ArrayRef<int64_t> entries,
                                     StringRef name) {
  if (llvm::all_of(entries,
                   [](int64_t entry) { return entry < (int64_t(1) << 31); }))
    return success();
  return infer.emitError() << name << " must have entries below 2^31";
}

LogicalResult Window::verify(ShapeInference &infer) const {
  if (padMode != "pad" &&
      llvm::any_of(padding, [](int64_t amount) { return amount != 0; }))
    return infer.emitError() << "padding needs pad_mode = \"pad\"";
  if (padMode == "same" && ceilMode)
    return infer.emitError()
           << "ceil_mode does not go with pad_mode = \"same\"";
  return failure(
      failed(requireModerate(infer, strides, "strides")) ||
      failed(requireModerate(infer, dilations, "dilations")) ||
      failed(requireModerate(infer, padding, "padding")) ||
      failed(requireSpatialEntries(infer, strides.size(), numSpatial,
                                   "strides")) ||
      failed(requireSpatialEntries(infer, dilations.size(), numSpatial,
                                   "dilations")) ||
      failed(requireSpatialEntries(infer, padding.size(), numSpatial, "padding",
                                   /*perAxis=*/2)));
}

Extent Window::countPositions(int64_t axis, Extent extent,
                              Extent kernel) const {
  int64_t stride = strides[axis];
  if (padMode == "same")
    return extent.ceilDiv(stride);
  // The elements of the image that a window needs from its start on.
  Extent needed = getSpan(axis, kernel) - getPaddingAfter(axis);
  if (ceilMode)
    needed = getAffineConstantExpr(std::max(getStaticExtent(needed), stride) -
                                       (stride - 1),
                                   extent.getContext());
  return (extent + getPaddingBefore(axis) - needed).floorDiv(stride) + 1;
}

FailureOr<Shape> Window::inferPositions(ShapeInference &infer,
                                        ArrayRef<Extent> spatial,
                                        ArrayRef<Extent> kernel) const {
  if (failed(verify(infer)) ||
      failed(requireModerate(
          infer, llvm::map_to_vector(kernel, getStaticExtent), "the kernel")) ||
      failed(requireNonEmpty(infer, spatial)) ||
      failed(requireNonEmpty(infer, kernel, "the weight")))
    return failure();
  Shape positions;
  for (auto [axis, extent] : llvm::enumerate(spatial)) {
    positions.push_back(countPositions(axis, extent, kernel[axis]));
    if (failed(infer.requireAtLeast(
            positions.back(), infer.getConstant(1),
            "the window must fit in the padded input at least once")))
      return failure();
  }
  return positions;
}
