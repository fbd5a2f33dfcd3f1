//===- Pooling.cpp - Lowering of the pooling primitives -------------------===//

#include "Conversion/Primitives/Indexing.h"
#include "Conversion/Primitives/Utils.h"
#include "Conversion/Windows.h"
#include "VmapDialect/IR/PoolingOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::vmap;

using Axis = SlidingWindows::Axis;

namespace {
/// The windows of a pooling op over one image.
class Pool {
public:
  /// `scope` is the op's `argmax_scope`.
  Pool(Lowering &b, Value input, const Window &window, int64_t firstAxis,
       ArrayRef<int64_t> kernel, ArrayRef<OpFoldResult> pooledSizes,
       StringRef scope)
      : b(b), input(input), sizes(getSizes(b, input)),
        type(getComputeType(getTensorType(input).getElementType())),
        windows(b, window, firstAxis, ArrayRef(sizes).drop_front(firstAxis),
                getAsIndexOpFoldResult(b.getContext(), kernel),
                pooledSizes.drop_front(firstAxis)),
        numTaps(computeProduct(kernel)),
        scopeBegin(scope == "sample" ? 1 : firstAxis),
        scopeEnd(scope == "sample" ? getRank(input)
                                   : firstAxis + window.numSpatial) {}

  template <typename OpT>
  static Pool get(OpT op, Lowering &b, ArrayRef<OpFoldResult> pooledSizes,
                  StringRef scope = "plane") {
    Window window = Window::getPooling(op);
    return Pool(b, op.getInput(), window, window.getFirstSpatialAxis(),
                op.getKernel(), pooledSizes, scope);
  }

  Value average() { return divideByCount(sum(input)); }
  Value averageGrad(Value grad);
  Value maximum();
  /// Returns the maxima, and their positions as `positionType`.
  Values argmax(Type positionType);
  /// These find the `positions` themselves if they are null.
  Value maximumGrad(Value grad, Value positions);
  Value maximumGradGrad(Value grad, Value positions);

private:
  Value sum(Value image);
  Value divideByCount(Value pooled);
  /// Returns the indices of the element that `tap` meets, in the body of an op
  /// whose loops start with the axes of the pooled image.
  Scalars locate(ArrayRef<Scalar> tap);
  /// The same, for the current tap of SlidingWindows::reduce.
  Scalars locateInReduction();
  /// Returns the position of `indices` within the argmax scope.
  Scalar flatten(ArrayRef<Scalar> indices);

  Lowering &b;
  Value input;
  Sizes sizes;
  Type type;
  SlidingWindows windows;
  int64_t numTaps, scopeBegin, scopeEnd;
};
} // namespace

static Scalar flatten(Lowering &b, ArrayRef<Scalar> indices,
                      ArrayRef<OpFoldResult> sizes) {
  Scalar position = indices.front();
  for (auto [index, size] : llvm::drop_begin(llvm::zip(indices, sizes)))
    position = position * b.wrap(size) + index;
  return position;
}

/// Returns whether `x` replaces `best`, whose `position` is -1 at first.
static Scalar isNewMaximum(Scalar x, Scalar best, Scalar position) {
  return (x > best) | isNaN(x) | (position < 0);
}

Scalars Pool::locate(ArrayRef<Scalar> tap) {
  Scalars indices;
  for (size_t loop : llvm::seq(sizes.size()))
    indices.push_back(b.index(loop));
  for (auto [i, offset] : llvm::enumerate(tap)) {
    Scalar &index = indices[windows.getFirstAxis() + i];
    index = windows.locate(i, index, offset);
  }
  return indices;
}

Scalars Pool::locateInReduction() {
  Scalars tap;
  for (size_t i : llvm::seq(windows.getAxes().size()))
    tap.push_back(b.index(sizes.size() + i));
  return locate(tap);
}

Scalar Pool::flatten(ArrayRef<Scalar> indices) {
  return ::flatten(b, indices.take_front(scopeEnd).drop_front(scopeBegin),
                   ArrayRef(sizes).drop_front(scopeBegin));
}

Value Pool::sum(Value image) {
  Type sumType = getSumType(type, numTaps);
  Values sums = windows.reduce(
      image, /*fill=*/0, {}, b.constant(0, sumType),
      [&](ArrayRef<Scalar> x) { return Scalars{x[1] + x[0].to(sumType)}; });
  return b.convert(sums.front(), type);
}

Value Pool::divideByCount(Value pooled) {
  if (!windows.isPadded())
    return b.map(pooled, [&](Scalar x) { return x / numTaps; });
  // Padding does not count, so pool one plane of ones.
  Sizes plane =
      windows.withSpatial(Sizes(sizes.size(), b.getIndexAttr(1)), &Axis::image);
  Value counts = sum(createFilled(b, plane, b.constant(1, type).getValue()));
  return b.map({pooled, counts},
               [](Scalar x, Scalar count) { return x / count; });
}

Value Pool::averageGrad(Value grad) {
  Value shares = divideByCount(grad);
  return windows.accumulate(sizes, type, [&](Value met, ArrayRef<Scalar>) {
    return addTerms(b, met, shares, [](ArrayRef<Scalar> x) { return x[0]; });
  });
}

Value Pool::maximum() {
  Scalar lowest = getLowest(type);
  return windows.reduce(input, lowest, {}, lowest, [](ArrayRef<Scalar> x) {
    return Scalars{max(x[1], x[0])};
  })[0];
}

Values Pool::argmax(Type positionType) {
  auto step = [&](ArrayRef<Scalar> scalars) {
    Scalar x = scalars[0], best = scalars[1], position = scalars[2];
    Scalars indices = locateInReduction();
    Scalar isBetter = isNewMaximum(x, best, position);
    if (windows.isPadded())
      for (auto [index, axis] :
           llvm::zip(llvm::drop_begin(indices, windows.getFirstAxis()),
                     windows.getAxes()))
        isBetter = isBetter & (index >= 0) & (index < b.wrap(axis.image));
    Scalar here = flatten(indices).to(positionType);
    return Scalars{select(isBetter, x, best), select(isBetter, here, position)};
  };
  Scalar lowest = getLowest(type);
  return windows.reduce(input, lowest, {},
                        {lowest, b.constant(-1, positionType)}, step);
}

// An index in the padding can flatten to the position of a real element. That
// does no harm: the padding is cut off here, and is 0 in maximumGradGrad.
Value Pool::maximumGrad(Value grad, Value positions) {
  if (!positions)
    positions = argmax(b.getI64Type())[1];
  return windows.accumulate(sizes, type, [&](Value met, ArrayRef<Scalar> tap) {
    return addTerms(b, met, {grad, positions}, [&](ArrayRef<Scalar> x) {
      Scalar here = flatten(locate(tap));
      return select(x[1].to(b.getIndexType()) == here, x[0], 0);
    });
  });
}

Value Pool::maximumGradGrad(Value grad, Value positions) {
  if (!positions)
    positions = argmax(b.getI64Type())[1];
  return windows.reduce(
      grad, /*fill=*/0, positions, Scalar(0), [&](ArrayRef<Scalar> x) {
        Scalar here = flatten(locateInReduction());
        return Scalars{x[2] +
                       select(x[1].to(b.getIndexType()) == here, x[0], 0)};
      })[0];
}

//===----------------------------------------------------------------------===//
// Adaptive pooling
//===----------------------------------------------------------------------===//

namespace {
/// The windows of an adaptive pooling op, which may differ in size.
class AdaptivePool {
public:
  AdaptivePool(Lowering &b, Value input, int64_t numSpatial)
      : b(b), input(input), sizes(getSizes(b, input)),
        pooledSizes(b.getResultSizes()), firstAxis(getRank(input) - numSpatial),
        type(getComputeType(getTensorType(input).getElementType())) {}

  Value average();
  Values argmax(Type positionType);

private:
  using StepFn = function_ref<Scalars(ArrayRef<Scalar> indices,
                                      ArrayRef<Scalar> accumulators)>;

  /// Returns the same windows as an ordinary pool, if they tile the image.
  std::optional<Pool> getUniformPool();
  /// Returns the start and the end of window `index` along `axis`.
  std::pair<Scalar, Scalar> getBounds(size_t axis, Scalar index);
  /// Folds `step` over the window at `indices`, along the axes from `axis` on.
  Scalars fold(Scalars indices, size_t axis, ArrayRef<Scalar> initial,
               StepFn step);

  Lowering &b;
  Value input;
  Sizes sizes, pooledSizes;
  size_t firstAxis;
  Type type;
};
} // namespace

std::optional<Pool> AdaptivePool::getUniformPool() {
  Window window(sizes.size() - firstAxis);
  for (auto [i, stride] : llvm::enumerate(window.strides)) {
    std::optional<int64_t> size = getConstantIntValue(sizes[firstAxis + i]);
    std::optional<int64_t> count =
        getConstantIntValue(pooledSizes[firstAxis + i]);
    if (!size || !count || *count == 0 || *size % *count != 0)
      return std::nullopt;
    stride = *size / *count;
  }
  return Pool(b, input, window, firstAxis, window.strides, pooledSizes,
              "plane");
}

std::pair<Scalar, Scalar> AdaptivePool::getBounds(size_t axis, Scalar index) {
  Scalar size = b.wrap(sizes[axis]), count = b.wrap(pooledSizes[axis]);
  Scalar start = index * size;
  return {start / count, (start + size + count - 1) / count};
}

Scalars AdaptivePool::fold(Scalars indices, size_t axis,
                           ArrayRef<Scalar> initial, StepFn step) {
  if (axis == indices.size())
    return step(indices, initial);
  auto [begin, end] = getBounds(axis, indices[axis]);
  return b.loop(begin, end, initial,
                [&](Scalar index, ArrayRef<Scalar> carried) {
                  indices[axis] = index;
                  return fold(indices, axis + 1, carried, step);
                });
}

Value AdaptivePool::average() {
  if (std::optional<Pool> pool = getUniformPool())
    return pool->average();
  Type sumType =
      getSumType(type, getTensorType(input).getShape().drop_front(firstAxis));
  auto add = [&](ArrayRef<Scalar> indices, ArrayRef<Scalar> sum) {
    return Scalars{sum[0] + b.extract(input, indices).to(sumType)};
  };
  return b.generate(pooledSizes, [&](ArrayRef<Scalar> indices) {
    Scalar count = b.constant(1, b.getIndexType());
    for (size_t axis : llvm::seq(firstAxis, indices.size())) {
      auto [begin, end] = getBounds(axis, indices[axis]);
      count = count * (end - begin);
    }
    Scalar sum =
        fold(Scalars(indices), firstAxis, b.constant(0, sumType), add)[0];
    return Scalars{sum / count.to(sumType)};
  })[0];
}

Values AdaptivePool::argmax(Type positionType) {
  if (std::optional<Pool> pool = getUniformPool())
    return pool->argmax(positionType);
  auto step = [&](ArrayRef<Scalar> indices, ArrayRef<Scalar> best) {
    Scalar x = b.extract(input, indices);
    Scalar isBetter = isNewMaximum(x, best[0], best[1]);
    Scalar here = flatten(b, indices.drop_front(firstAxis),
                          ArrayRef(sizes).drop_front(firstAxis))
                      .to(positionType);
    return Scalars{select(isBetter, x, best[0]),
                   select(isBetter, here, best[1])};
  };
  return b.generate(pooledSizes, [&](ArrayRef<Scalar> indices) {
    return fold(Scalars(indices), firstAxis,
                {b.constant(0, type), b.constant(-1, positionType)}, step);
  });
}

// Each plane is a scatter of its own.
static Value lowerAdaptiveMaxPoolGrad(AdaptiveMaxPoolGradOp op, Lowering &b) {
  int64_t numSpatial = op.getOutputSize().size();
  int64_t firstAxis = getRank(op) - numSpatial;
  Sizes sizes = b.getResultSizes();
  Value zeros =
      createFilled(b, sizes, 0, getComputeType(op.getType().getElementType()));
  auto layout = IndexLayout::slicesAlongAxis(1, numSpatial, /*axis=*/0);
  layout.wraps = false;
  Value planes = createScatter(b, layout, firstAxis,
                               mergeAxes(b, zeros, firstAxis, numSpatial),
                               op.getArgmax(), op.getGrad(), vmap::operator+);
  return splitAxis(b, planes, firstAxis, ArrayRef(sizes).drop_front(firstAxis));
}

void vmap::populatePoolingLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, [](AvgPoolOp op, Lowering &b) {
    return Pool::get(op, b, b.getResultSizes()).average();
  });
  addLowering(patterns, [](AvgPoolGradOp op, Lowering &b) {
    return Pool::get(op, b, getSizes(b, op.getGrad()))
        .averageGrad(op.getGrad());
  });
  addLowering(patterns, [](MaxPoolOp op, Lowering &b) {
    return Pool::get(op, b, b.getResultSizes()).maximum();
  });
  addLowering(patterns, [](MaxPoolWithArgmaxOp op, Lowering &b) {
    return Pool::get(op, b, b.getResultSizes(), op.getArgmaxScope())
        .argmax(op.getArgmax().getType().getElementType());
  });
  addLowering(patterns, [](MaxPoolGradOp op, Lowering &b) {
    return Pool::get(op, b, getSizes(b, op.getGrad()), op.getArgmaxScope())
        .maximumGrad(op.getGrad(), op.getArgmax());
  });
  addLowering(patterns, [](MaxPoolGradGradOp op, Lowering &b) {
    return Pool::get(op, b, b.getResultSizes(), op.getArgmaxScope())
        .maximumGradGrad(op.getGrad(), op.getArgmax());
  });
  addLowering(patterns, [](AdaptiveAvgPoolOp op, Lowering &b) {
    return AdaptivePool(b, op.getInput(), op.getOutputSize().size()).average();
  });
  addLowering(patterns, [](AdaptiveMaxPoolOp op, Lowering &b) {
    return AdaptivePool(b, op.getInput(), op.getOutputSize().size())
        .argmax(op.getArgmax().getType().getElementType());
  });
  addLowering(patterns, lowerAdaptiveMaxPoolGrad);
}
