//===- Padding.cpp - Lowering of the padding primitives -------------------===//

#include "Conversion/Windows.h"
#include "VmapDialect/IR/PaddingOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

static Value lowerConstantPad(PadOp op, Lowering &b) {
  Sizes keptOffsets, keptSizes = getSizes(b, op.getInput()), low, high;
  bool isCropped = false;
  for (auto [size, before, after] :
       llvm::zip(keptSizes, op.getLow(), op.getHigh())) {
    int64_t skipped = std::max<int64_t>(-before, 0);
    int64_t removed = skipped + std::max<int64_t>(-after, 0);
    keptOffsets.push_back(b.getIndexAttr(skipped));
    if (removed > 0)
      size = addSizes(b, {size, b.getIndexAttr(-removed)});
    isCropped |= removed > 0;
    low.push_back(b.getIndexAttr(std::max<int64_t>(before, 0)));
    high.push_back(b.getIndexAttr(std::max<int64_t>(after, 0)));
  }

  Value kept = op.getInput();
  if (llvm::any_of(keptSizes, isZeroInteger))
    kept = tensor::EmptyOp::create(b, keptSizes, op.getType().getElementType());
  else if (isCropped)
    kept = extractBlock(b, kept, keptOffsets, keptSizes);
  if (!op.getValue())
    return padWith(b, kept, /*fill=*/0, low, high);

  Value background = b.broadcast(op.getValue(), b.getResultSizes());
  if (isStaticallyEmpty(kept))
    return background;
  return tensor::InsertSliceOp::create(b, kept, background, low, keptSizes,
                                       Sizes(low.size(), b.getIndexAttr(1)));
}

/// Returns the element of an axis of `size` that the padded axis has at
/// `index`. The verifier has made sure that one step brings it into bounds.
static Scalar getSourceIndex(StringRef mode, Scalar index, Scalar size,
                             int64_t low, int64_t high) {
  index = index - low;
  if (low <= 0 && high <= 0)
    return index;
  if (mode == "edge")
    return clamp(index, 0, size - 1);
  if (mode == "circular") {
    int64_t begin = std::max<int64_t>(-low, 0);
    Scalar end = size + std::min<int64_t>(high, 0);
    Scalar period = end - begin;
    Scalar raised = select(index < begin, index + period, index);
    return select(index >= end, index - period, raised);
  }
  // The mirrors are on the outermost elements, or just outside them.
  int64_t gap = mode == "symmetric";
  index = max(index, -gap - index);
  return min(index, size * 2 + (gap - 2) - index);
}

static Value lowerPad(PadOp op, Lowering &b) {
  if (op.getMode() == "constant")
    return lowerConstantPad(op, b);
  Sizes sizes = getSizes(b, op.getInput());
  return b.generate(b.getResultSizes(), [&](ArrayRef<Scalar> indices) {
    Scalars source;
    for (auto [index, size, low, high] :
         llvm::zip(indices, sizes, op.getLow(), op.getHigh()))
      source.push_back(
          getSourceIndex(op.getMode(), index, b.wrap(size), low, high));
    return Scalars{b.extract(op.getInput(), source)};
  })[0];
}

// One axis at a time, each element gathers itself and its two mirror images.
static Value lowerMirrorPadGrad(MirrorPadGradOp op, Lowering &b) {
  Value grad = op.getGrad();
  Sizes sizes = getSizes(b, grad), resultSizes = b.getResultSizes();
  int64_t gap = op.getMode() == "symmetric";
  for (size_t axis : llvm::seq(sizes.size())) {
    int64_t low = op.getLow()[axis], high = op.getHigh()[axis];
    if (low == 0 && high == 0)
      continue;
    sizes[axis] = resultSizes[axis];
    Scalar size = b.wrap(sizes[axis]);
    grad = b.generate(sizes, [&](ArrayRef<Scalar> indices) {
      Scalar index = indices[axis];
      auto read = [&](Scalar position) {
        Scalars source(indices);
        source[axis] = position + low;
        return b.extract(grad, source);
      };
      Scalar sum = read(index);
      auto addImage = [&](Scalar image, Scalar begin, Scalar end) {
        Scalar isPadding = image >= begin;
        isPadding = isPadding & (image < end);
        sum = select(isPadding, sum + read(select(isPadding, image, 0)), sum);
      };
      addImage(-gap - index, -low, 0);
      Scalar end = size + high;
      addImage(size * 2 + (gap - 2) - index, size, end);
      return Scalars{sum};
    })[0];
  }
  return grad;
}

void vmap::populatePaddingLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerPad);
  addLowering(patterns, lowerMirrorPadGrad);
}
