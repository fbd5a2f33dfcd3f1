//===- Windows.cpp - Lowering of ops with a sliding window ----------------===//

#include "Conversion/Windows.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

OpFoldResult vmap::addSizes(Lowering &b, ArrayRef<OpFoldResult> terms) {
  AffineExpr sum = b.getAffineConstantExpr(0);
  for (size_t position : llvm::seq(terms.size()))
    sum = sum + b.getAffineSymbolExpr(position);
  return affine::makeComposedFoldedAffineApply(b, b.getLoc(), sum, terms);
}

Value vmap::padWith(Lowering &b, Value tensor, Scalar fill,
                    ArrayRef<OpFoldResult> low, ArrayRef<OpFoldResult> high) {
  if (llvm::all_of(low, isZeroInteger) && llvm::all_of(high, isZeroInteger))
    return tensor;
  Value value = fill.materialize(b, getTensorType(tensor).getElementType());
  if (!isStaticallyEmpty(tensor))
    return tensor::PadOp::create(b, /*resultType=*/Type(), tensor, low, high,
                                 value);
  Sizes sizes = getSizes(b, tensor);
  for (auto [size, before, after] : llvm::zip(sizes, low, high))
    size = addSizes(b, {before, size, after});
  return createFilled(b, sizes, value);
}

Value vmap::extractBlock(Lowering &b, Value tensor,
                         ArrayRef<OpFoldResult> offsets,
                         ArrayRef<OpFoldResult> sizes) {
  return tensor::ExtractSliceOp::create(b, tensor, offsets, sizes,
                                        Sizes(sizes.size(), b.getIndexAttr(1)));
}

Value vmap::addTerms(Lowering &b, Value sum, ValueRange inputs,
                     function_ref<Scalar(ArrayRef<Scalar>)> fn) {
  SmallVector<AffineMap> maps(inputs.size() + 1,
                              b.getMultiDimIdentityMap(getRank(sum)));
  return b.structured(inputs, sum, maps, [&](ArrayRef<Scalar> elements) {
    return Scalars{elements.back() + fn(elements.drop_back())};
  })[0];
}

/// Returns how far the last window reaches past the image and `before`, or 0.
static OpFoldResult getOverhang(Lowering &b, const SlidingWindows::Axis &axis,
                                OpFoldResult before) {
  AffineExpr positions, kernel, available;
  bindSymbols(b.getContext(), positions, kernel, available);
  AffineExpr reach =
      (positions - 1) * axis.stride + (kernel - 1) * axis.dilation + 1;
  AffineMap candidates = AffineMap::get(
      0, 3, {reach - available, b.getAffineConstantExpr(0)}, b.getContext());
  return affine::makeComposedFoldedAffineMax(
      b, b.getLoc(), candidates,
      {axis.positions, axis.kernel, addSizes(b, {before, axis.image})});
}

SlidingWindows::SlidingWindows(Lowering &b, const Window &window,
                               int64_t firstAxis, ArrayRef<OpFoldResult> image,
                               ArrayRef<OpFoldResult> kernel,
                               ArrayRef<OpFoldResult> positions)
    : b(b), firstAxis(firstAxis) {
  for (int64_t i : llvm::seq(window.numSpatial)) {
    Axis axis = {image[i],
                 kernel[i],
                 positions[i],
                 b.getIndexAttr(window.getPaddingBefore(i)),
                 b.getIndexAttr(window.getPaddingAfter(i)),
                 window.strides[i],
                 window.dilations[i]};
    if (window.padMode == "same")
      axis.before = affine::makeComposedFoldedAffineApply(
          b, b.getLoc(), b.getAffineSymbolExpr(0).floorDiv(2),
          {getOverhang(b, axis, b.getIndexAttr(0))});
    if (window.padMode == "same" || window.ceilMode)
      axis.after = getOverhang(b, axis, axis.before);
    axes.push_back(axis);
  }
}

bool SlidingWindows::isPadded() const {
  return llvm::any_of(axes, [](const Axis &axis) {
    return !isZeroInteger(axis.before) || !isZeroInteger(axis.after);
  });
}

Sizes SlidingWindows::withSpatial(ArrayRef<OpFoldResult> sizes,
                                  OpFoldResult Axis::*size) const {
  Sizes result(sizes);
  for (auto [i, axis] : llvm::enumerate(axes))
    result[firstAxis + i] = axis.*size;
  return result;
}

Value SlidingWindows::pad(Value image, Scalar fill) const {
  Sizes zeros(getRank(image), b.getIndexAttr(0));
  return padWith(b, image, fill, withSpatial(zeros, &Axis::before),
                 withSpatial(zeros, &Axis::after));
}

AffineExpr SlidingWindows::getPaddedIndex(int64_t axis, AffineExpr position,
                                          AffineExpr tap) const {
  return position * axes[axis].stride + tap * axes[axis].dilation;
}

Scalar SlidingWindows::locate(int64_t axis, Scalar position, Scalar tap) const {
  Scalar start = position * axes[axis].stride - b.wrap(axes[axis].before);
  return start + tap * axes[axis].dilation;
}

Values SlidingWindows::reduce(Value image, Scalar fill, ValueRange others,
                              ArrayRef<Scalar> initial, ScalarsFn fn) const {
  int64_t rank = getRank(image);
  AffineMap loops = b.getMultiDimIdentityMap(rank + axes.size());
  AffineMap resultMap = loops.getMajorSubMap(rank);
  SmallVector<AffineExpr> element(resultMap.getResults());
  Sizes kernel;
  for (auto [i, axis] : llvm::enumerate(axes)) {
    AffineExpr &index = element[firstAxis + i];
    index = getPaddedIndex(i, index, b.getAffineDimExpr(rank + i));
    kernel.push_back(axis.kernel);
  }

  // As in linalg's pooling ops, an empty tensor bounds the loops of the kernel.
  Type type = getComputeType(getTensorType(image).getElementType());
  Values inputs = {tensor::EmptyOp::create(b, kernel, type), pad(image, fill)};
  llvm::append_range(inputs, others);
  SmallVector<AffineMap> maps = {
      loops.getMinorSubMap(axes.size()),
      AffineMap::get(loops.getNumDims(), 0, element, b.getContext())};
  maps.append(others.size() + initial.size(), resultMap);

  Sizes sizes = withSpatial(getSizes(b, image), &Axis::positions);
  Values inits;
  for (const Scalar &value : initial)
    inits.push_back(createFilled(b, sizes, value.materialize(b, type)));
  return b.structured(inputs, inits, maps, [&](ArrayRef<Scalar> elements) {
    return fn(elements.drop_front());
  });
}

// The positions of one tap never meet the same element, so each step of the
// loop is a parallel update in place.
Value SlidingWindows::accumulate(
    ArrayRef<OpFoldResult> sizes, Type elementType,
    function_ref<Value(Value, ArrayRef<Scalar>)> update) const {
  Sizes zeros(sizes.size(), b.getIndexAttr(0));
  Sizes strides(sizes.size(), b.getIndexAttr(1));
  Sizes paddedSizes(sizes);
  Scalar numTaps = b.constant(1, b.getIndexType());
  for (auto [i, axis] : llvm::enumerate(axes)) {
    if (isPadded())
      paddedSizes[firstAxis + i] =
          addSizes(b, {axis.before, axis.image, axis.after});
    strides[firstAxis + i] = b.getIndexAttr(axis.stride);
    numTaps = numTaps * b.wrap(axis.kernel);
  }
  Value zero = b.constant(0, elementType).getValue();
  if (llvm::any_of(sizes, isZeroInteger))
    return createFilled(b, sizes, zero);

  Sizes metSizes = withSpatial(sizes, &Axis::positions);
  auto addTap = [&](Scalar rest, ArrayRef<Scalar> carried) {
    Scalars tap(axes.size(), 0);
    Sizes offsets = zeros;
    for (size_t i : llvm::reverse(llvm::seq(axes.size()))) {
      tap[i] = rest % b.wrap(axes[i].kernel);
      rest = rest / b.wrap(axes[i].kernel);
      offsets[firstAxis + i] = (tap[i] * axes[i].dilation).getValue();
    }
    Value image = carried[0].getValue();
    Value met =
        tensor::ExtractSliceOp::create(b, image, offsets, metSizes, strides);
    Value updated = tensor::InsertSliceOp::create(b, update(met, tap), image,
                                                  offsets, metSizes, strides);
    return Scalars{b.wrap(updated)};
  };
  Value padded =
      b.loop(0, numTaps, b.wrap(createFilled(b, paddedSizes, zero)), addTap)[0]
          .getValue();
  if (!isPadded())
    return padded;
  return extractBlock(b, padded, withSpatial(zeros, &Axis::before), sizes);
}
