//===- Products.cpp - TOSA's sums of products -----------------------------===//

#include "IR/Number.h"
#include "Import/Tosa/Tosa.h"
#include "VmapDialect/IR/FourierOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::vmap;

/// Returns the type in which `op` adds up. For floats it has at least 32 bits,
/// whatever `acc_type` says.
static Type getAccumulatorType(Operation *op) {
  Builder builder(op);
  Numbers input(op->getOperand(0)), result(op->getResult(0));
  if (!input.isFloat())
    return result.isFloat() ? builder.getI64Type() : result.getType();
  Type type = builder.getF32Type();
  for (Numbers numbers : {input, result})
    if (numbers.isFloat() && numbers.getType().getIntOrFloatBitWidth() >
                                 type.getIntOrFloatBitWidth())
      type = numbers.getType();
  return type;
}

/// Returns `factor - zeroPoint`, with elements that a named op of linalg
/// extends to `type` rightly. A float's zero point is 0.
static Value readFactor(Importer &b, Value factor, Value zeroPoint, Type type) {
  Numbers numbers(factor);
  Value tensor = b.readNumbers(factor);
  if (numbers.isFloat())
    return tensor;
  Scalar zero = b.readScalar(zeroPoint);
  if (!numbers.isUnsigned() && matchPattern(zero.getValue(), m_Zero()))
    return tensor;
  return b.map(tensor, [&](Scalar x) {
    return numbers.convert(x, type) - numbers.convert(zero, type);
  });
}

static Value buildZeros(Importer &b, ArrayRef<OpFoldResult> sizes, Type type) {
  return createFilled(b, sizes, b.constant(0, type).getValue());
}

//===----------------------------------------------------------------------===//
// Matrix products
//===----------------------------------------------------------------------===//

static Value convertMatMul(tosa::MatMulOp op, Importer &b) {
  Type type = getAccumulatorType(op);
  Value lhs = readFactor(b, op.getA(), op.getAZp(), type);
  Value rhs = readFactor(b, op.getB(), op.getBZp(), type);
  b.requireEqual({lhs, 0}, {rhs, 0}, "the operands' batches differ");
  b.requireEqual({lhs, 2}, {rhs, 1}, "the operands' inner extents differ");
  Value init = buildZeros(
      b, {getSize(b, lhs, 0), getSize(b, lhs, 1), getSize(b, rhs, 2)}, type);
  return linalg::BatchMatmulOp::create(b, init.getType(), ValueRange{lhs, rhs},
                                       init)
      .getResult(0);
}

/// Returns `data` in f32, with each block of its last axis times its scale.
static Value applyBlockScales(Importer &b, Value data, Value scales,
                              tosa::BlockSize blockSize) {
  int64_t last = getRank(data) - 1;
  int64_t length = tosa::BlockSizeAttr::getBlockSizeValue(blockSize);
  StringRef misfit = "there is not one scale for each block";
  for (int64_t axis : llvm::seq(last))
    b.requireEqual({data, axis}, {scales, axis}, misfit);
  b.require(b.size(data, last) == b.size(scales, last) * length, misfit);
  return b.map(data, [&](Scalar x) {
    Scalars block;
    for (int64_t axis : llvm::seq(last))
      block.push_back(b.index(axis));
    block.push_back(b.index(last) / length);
    return x.to(b.getF32Type()) * b.extract(scales, block).to(b.getF32Type());
  });
}

static Value convertScaledMatMul(tosa::MatmulTBlockScaledOp op, Importer &b) {
  Value lhs =
      applyBlockScales(b, op.getAData(), op.getAScale(), op.getBlockSize());
  Value rhs =
      applyBlockScales(b, op.getBData(), op.getBScale(), op.getBlockSize());
  if (b.getRefusal())
    return {};
  b.requireEqual({lhs, 2}, {rhs, 2}, "the operands' inner extents differ");
  Sizes sizes = {getSize(b, lhs, 0), getSize(b, lhs, 1), getSize(b, rhs, 1)};
  rhs = b.stretch(transpose(b, rhs, {0, 2, 1}), {sizes[0], {}, {}});
  if (getTensorType(rhs).getDimSize(0) == 1)
    rhs = b.broadcast(rhs, {sizes[0], getSize(b, rhs, 1), sizes[2]});
  Value init = buildZeros(b, sizes, b.getF32Type());
  return linalg::BatchMatmulOp::create(b, init.getType(), ValueRange{lhs, rhs},
                                       init)
      .getResult(0);
}

//===----------------------------------------------------------------------===//
// Convolutions
//===----------------------------------------------------------------------===//

namespace {
/// The operands of any of the convolutions.
struct Convolution {
  template <typename OpT>
  Convolution(OpT op, Importer &b, int64_t weightChannelAxis)
      : b(b), type(getAccumulatorType(op)),
        image(readFactor(b, op.getInput(), op.getInputZp(), type)),
        weight(readFactor(b, op.getWeight(), op.getWeightZp(), type)),
        bias(b.convert(b.read(op.getBias()), type)) {
    b.requireEqual({image, getRank(image) - 1}, {weight, weightChannelAxis},
                   "the input and the weight differ in their channels");
  }

  /// Returns the bias, with one element or one for each of `channels`.
  Value getBias(OpFoldResult channels) {
    if (int64_t length = getTensorType(bias).getDimSize(0);
        ShapedType::isStatic(length) && length != 1)
      b.require(b.wrap(channels) == length,
                "the bias does not have one element for each channel");
    return b.stretch(bias, channels);
  }

  Value addBias(Value sums) {
    OpFoldResult channels = getSize(b, sums, getRank(sums) - 1);
    return b.map({sums, getBias(channels)},
                 [](Scalar sum, Scalar term) { return sum + term; });
  }

  template <typename NamedOp>
  Value accumulate(const SlidingWindow &window, Value kernel, Value init) {
    return NamedOp::create(b, init.getType(),
                           ValueRange{window.pad(b, image, 0), kernel}, init,
                           b.getI64TensorAttr(window.strides),
                           b.getI64TensorAttr(window.dilations))
        .getResult(0);
  }

  Importer &b;
  Type type;
  Value image, weight, bias;
};
} // namespace

template <typename OpT>
static Value convertConv(OpT op, Importer &b) {
  Convolution conv(op, b, getRank(op.getWeight()) - 1);
  SlidingWindow window = {op.getPad(), op.getStride(), op.getDilation()};
  Sizes filters = getSizes(b, conv.weight);
  Sizes sizes = window.getResultSizes(
      b, conv.image, ArrayRef(filters).drop_front().drop_back());
  sizes.back() = filters.front();
  Value init = b.broadcast(conv.getBias(sizes.back()), sizes);
  if (std::is_same_v<OpT, tosa::Conv2DOp>)
    return conv.accumulate<linalg::Conv2DNhwcFhwcOp>(window, conv.weight, init);
  return conv.accumulate<linalg::Conv3DNdhwcDhwcfOp>(
      window, moveAxis(b, conv.weight, 0, 4), init);
}

static Value convertDepthwiseConv(tosa::DepthwiseConv2DOp op, Importer &b) {
  Convolution conv(op, b, 2);
  SlidingWindow window = {op.getPad(), op.getStride(), op.getDilation()};
  Sizes filters = getSizes(b, conv.weight);
  Sizes sizes =
      window.getResultSizes(b, conv.image, ArrayRef(filters).take_front(2));
  sizes.push_back(filters.back());
  Value sums = conv.accumulate<linalg::DepthwiseConv2DNhwcHwcmOp>(
      window, conv.weight, buildZeros(b, sizes, conv.type));
  return conv.addBias(mergeAxes(b, sums, 3));
}

// for each tap (y, x) of the kernel:
//   sums[:, y::strideY, x::strideX, :] += image * weight[:, y, x, :]
static Value convertTransposeConv(tosa::TransposeConv2DOp op, Importer &b) {
  Convolution conv(op, b, 3);
  Sizes filters = getSizes(b, conv.weight), spread = getSizes(b, conv.image);
  spread.back() = filters.front();
  OpFoldResult zero = b.getIndexAttr(0), one = b.getIndexAttr(1);
  Sizes steps(4, one), full = spread, sizes = spread, cropped(4, zero);
  SmallVector<int64_t> padding;
  for (int64_t axis : {1, 2}) {
    int64_t stride = op.getStride()[axis - 1];
    int64_t before = op.getOutPad()[2 * axis - 2];
    int64_t after = op.getOutPad()[2 * axis - 1];
    Scalar extent = b.wrap(spread[axis]), taps = b.wrap(filters[axis]);
    Scalar reach = (extent - 1) * stride + taps;
    b.require((extent > 0) & (taps > 0) & (reach + (before + after) > 0),
              "nothing is left of axis " + Twine(axis));
    steps[axis] = b.getIndexAttr(stride);
    full[axis] = b.fold(reach);
    sizes[axis] = b.fold(reach + (before + after));
    cropped[axis] = b.getIndexAttr(std::max<int64_t>(-before, 0));
    padding.append({std::max<int64_t>(before, 0), std::max<int64_t>(after, 0)});
  }

  static constexpr std::array<int64_t, 4> zeros = {};
  static constexpr std::array<int64_t, 2> ones = {1, 1};
  Scalar width = b.wrap(filters[2]);
  auto addTap = [&](Scalar tap, ArrayRef<Scalar> carried) {
    Value sums = carried[0].getValue();
    Sizes offsets = {zero, (tap / width).getValue(), (tap % width).getValue(),
                     zero};
    Value kernel =
        b.slice(conv.weight, offsets, {filters[0], one, one, filters[3]});
    Value part = conv.accumulate<linalg::Conv2DNhwcFhwcOp>(
        {zeros, ones, ones}, kernel,
        tensor::ExtractSliceOp::create(b, sums, offsets, spread, steps));
    Value next =
        tensor::InsertSliceOp::create(b, part, sums, offsets, spread, steps);
    return Scalars{b.wrap(next)};
  };
  Scalar numTaps = b.wrap(b.fold(b.wrap(filters[1]) * width));
  Value sums =
      b.loop(0, numTaps, b.wrap(buildZeros(b, full, conv.type)), addTap)[0]
          .getValue();
  sums = SlidingWindow{padding, ones, ones}.pad(b, sums, 0);
  return conv.addBias(b.slice(sums, cropped, sizes));
}

//===----------------------------------------------------------------------===//
// Fourier transforms
//===----------------------------------------------------------------------===//

static void requirePowersOfTwo(Importer &b, Value image) {
  for (int64_t axis : {2, 1}) {
    Scalar length = b.wrap(getSize(b, image, axis));
    b.require((length > 0) & ((length & (length - 1)) == 0),
              "the extent of axis " + Twine(axis) + " is not a power of 2");
  }
}

// The inverse is not divided by the number of elements.
static Values convertFFT(tosa::FFT2dOp op, Importer &b) {
  if (!Numbers(op.getInputReal()).isFloat())
    return {b.refuse("it is defined for floats only")};
  Type type = getAccumulatorType(op);
  Values parts = {b.convert(op.getInputReal(), type),
                  b.convert(op.getInputImag(), type)};
  for (int64_t axis : llvm::seq(3))
    b.requireEqual({parts[0], axis}, {parts[1], axis},
                   "the real and the imaginary part differ in shape");
  requirePowersOfTwo(b, parts[0]);
  return splitParts(b, FftOp::create(b, joinParts(b, parts), /*rank=*/2,
                                     op.getInverse(),
                                     op.getInverse() ? "forward" : "backward"));
}

static Values convertRealFFT(tosa::RFFT2dOp op, Importer &b) {
  Value image = b.convert(op.getInputReal(), getAccumulatorType(op));
  requirePowersOfTwo(b, image);
  return splitParts(b, RfftOp::create(b, image, /*rank=*/2));
}

void vmap::populateTosaProducts(Conversions &conversions) {
  addConversion(conversions, convertConv<tosa::Conv2DOp>);
  addConversion(conversions, convertConv<tosa::Conv3DOp>);
  addConversion(conversions, convertDepthwiseConv);
  addConversion(conversions, convertFFT);
  addConversion(conversions, convertMatMul);
  addConversion(conversions, convertRealFFT);
  addConversion(conversions, convertScaledMatMul);
  addConversion(conversions, convertTransposeConv);
  addConversion(conversions, [](tosa::CastFromBlockScaledOp op, Importer &b) {
    return applyBlockScales(b, op.getInputData(), op.getInputScale(),
                            op.getBlockSize());
  });
  addConversion(conversions, [](tosa::CastToBlockScaledOp, Importer &b) {
    return b.refuse("drafts of TOSA 1.1 differ on the scale that it chooses");
  });
}
