//===- Fourier.cpp - Lowering Fourier transforms --------------------------===//
//
// Each pass of a transform is one parallel op on real tensors, so it suits a
// GPU as it is, and a short transform unrolls.
//
//===----------------------------------------------------------------------===//

#include "Conversion/Primitives/Fourier.h"

#include "IR/Number.h"
#include "VmapDialect/IR/FourierOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::vmap;

/// A pass costs this many products for each element, so a longer prime factor
/// is cheaper as a convolution.
static constexpr int64_t kMaxRadix = 13;

namespace {
/// Builds transforms along one axis of tensors that are given as their parts.
class AxisTransform {
public:
  AxisTransform(Lowering &b, int64_t axis, Type real)
      : b(b), axis(axis), real(real) {}

  /// Returns both parts of the transform, which is not normalized.
  Values build(ValueRange signal, bool isInverse);

private:
  Number read(ValueRange parts, ArrayRef<Scalar> at);
  /// Reads the element `position` along the axis.
  Number read(ValueRange parts, ArrayRef<Scalar> at, Scalar position);
  Values generate(ValueRange like, OpFoldResult length,
                  function_ref<Number(ArrayRef<Scalar>)> fn);
  Values tabulateTurns(OpFoldResult length, bool isInverse,
                       function_ref<Scalar(Scalar)> getTurns);
  Values tabulateRoots(OpFoldResult length, bool isInverse);
  Values buildPass(ValueRange signal, ValueRange roots, int64_t radix,
                   Scalar done);
  Values buildPasses(ValueRange signal, bool isInverse);
  Values buildConvolution(ValueRange signal, bool isInverse);

  Lowering &b;
  int64_t axis;
  Type real;
};
} // namespace

/// Returns the radices whose product is `length`, unless one would be too long.
static std::optional<SmallVector<int64_t>> findRadices(int64_t length) {
  if (ShapedType::isDynamic(length))
    return std::nullopt;
  SmallVector<int64_t> radices;
  for (int64_t radix = 2; radix <= kMaxRadix; ++radix)
    for (; length > 1 && length % radix == 0; length /= radix)
      radices.push_back(radix);
  return length > 1 ? std::nullopt : std::optional(radices);
}

Number AxisTransform::read(ValueRange parts, ArrayRef<Scalar> at) {
  return Number::fromParts(llvm::map_to_vector(
      parts, [&](Value part) { return b.extract(part, at); }));
}

Number AxisTransform::read(ValueRange parts, ArrayRef<Scalar> at,
                           Scalar position) {
  Scalars moved(at);
  moved[axis] = position;
  return read(parts, moved);
}

Values AxisTransform::generate(ValueRange like, OpFoldResult length,
                               function_ref<Number(ArrayRef<Scalar>)> fn) {
  Sizes sizes = getSizes(b, like.front());
  sizes[axis] = length;
  return b.generate(sizes,
                    [&](ArrayRef<Scalar> at) { return fn(at).getParts(2); });
}

/// Returns the points of the unit circle at `getTurns(i)` turns, in f64.
Values AxisTransform::tabulateTurns(OpFoldResult length, bool isInverse,
                                    function_ref<Scalar(Scalar)> getTurns) {
  return b.generate(length, [&](ArrayRef<Scalar> at) {
    Scalar angle = getTurns(at[0]) * ((isInverse ? 2 : -2) * llvm::numbers::pi);
    return Scalars{angle.apply<math::CosOp>().to(real),
                   angle.apply<math::SinOp>().to(real)};
  });
}

Values AxisTransform::tabulateRoots(OpFoldResult length, bool isInverse) {
  return tabulateTurns(length, isInverse, [&](Scalar i) {
    return i.to(b.getF64Type()) / b.wrap(length).to(b.getF64Type());
  });
}

/// Stockham's step. The axis holds transforms of length `done`, one after
/// another, and then holds those of `radix` times that length.
Values AxisTransform::buildPass(ValueRange signal, ValueRange roots,
                                int64_t radix, Scalar done) {
  OpFoldResult size = getSize(b, signal.front(), axis);
  return generate(signal, size, [&](ArrayRef<Scalar> at) {
    Scalar length = b.wrap(size), merged = done * radix;
    Scalar frequency = at[axis] % merged;
    Scalar source = at[axis] / merged * done + frequency % done;
    Number sum = read(signal, at, source);
    for (int64_t term : llvm::seq<int64_t>(1, radix)) {
      Number root = read(roots, frequency * term % merged * (length / merged));
      sum = sum + root * read(signal, at, source + length / radix * term);
    }
    return sum;
  });
}

/// The length has short factors or, if it is dynamic, is a power of two.
Values AxisTransform::buildPasses(ValueRange signal, bool isInverse) {
  OpFoldResult size = getSize(b, signal.front(), axis);
  Values roots = tabulateRoots(size, isInverse), parts = signal;
  Scalar one = b.constant(1, b.getIndexType());
  if (auto radices = findRadices(getTensorType(parts[0]).getDimSize(axis))) {
    int64_t done = 1;
    for (int64_t radix : *radices) {
      parts = buildPass(parts, roots, radix, b.wrap(b.getIndexAttr(done)));
      done *= radix;
    }
    return parts;
  }
  Scalar count = b.wrap(size)
                     .to(b.getI64Type())
                     .apply<math::CountTrailingZerosOp>()
                     .to(b.getIndexType());
  Scalars last =
      b.loop(0, count, {b.wrap(parts[0]), b.wrap(parts[1])},
             [&](Scalar pass, ArrayRef<Scalar> carried) {
               Values next =
                   buildPass({carried[0].getValue(), carried[1].getValue()},
                             roots, 2, Scalar::apply<arith::ShLIOp>(one, pass));
               return Scalars{b.wrap(next[0]), b.wrap(next[1])};
             });
  return {last[0].getValue(), last[1].getValue()};
}

/// Bluestein's way: jk = (j^2 + k^2 - (k - j)^2) / 2, so a transform of any
/// length is a convolution with a chirp, which may be padded to a power of two.
Values AxisTransform::buildConvolution(ValueRange signal, bool isInverse) {
  Type i64 = b.getI64Type(), f64 = b.getF64Type();
  OpFoldResult size = getSize(b, signal.front(), axis), paddedSize;
  Scalar length = b.wrap(size);
  if (isa<Attribute>(size)) {
    paddedSize =
        b.getIndexAttr(llvm::PowerOf2Ceil(2 * *getConstantIntValue(size)));
  } else {
    Scalar zeros =
        max(length * 2 - 1, 1).to(i64).apply<math::CountLeadingZerosOp>();
    paddedSize = Scalar::apply<arith::ShLIOp>(1, 64 - zeros)
                     .to(b.getIndexType())
                     .getValue();
  }
  Scalar padded = b.wrap(paddedSize);
  Values chirp = tabulateTurns(size, isInverse, [&](Scalar i) {
    return (i * i % (length * 2)).to(f64) / (length * 2).to(f64);
  });
  auto padAfter = [&](Scalar i, function_ref<Number()> get) {
    Scalar zero = b.constant(0, real);
    return Number::fromParts(
        b.when(i < length, [&] { return get().getParts(2); }, {zero, zero}));
  };

  Values filter = b.generate(paddedSize, [&](ArrayRef<Scalar> at) {
    Scalar distance = min(at[0], padded - at[0]);
    return padAfter(
               distance,
               [&] { return conj(read(chirp, distance)) / padded.to(real); })
        .getParts(2);
  });
  filter = AxisTransform(b, 0, real).buildPasses(filter, /*isInverse=*/false);

  Values parts = generate(signal, paddedSize, [&](ArrayRef<Scalar> at) {
    return padAfter(at[axis],
                    [&] { return read(signal, at) * read(chirp, at[axis]); });
  });
  auto multiply = [&](ValueRange table, OpFoldResult count) {
    return generate(parts, count, [&](ArrayRef<Scalar> at) {
      return read(parts, at) * read(table, at[axis]);
    });
  };
  parts = buildPasses(parts, /*isInverse=*/false);
  parts = buildPasses(multiply(filter, paddedSize), /*isInverse=*/true);
  return multiply(chirp, size);
}

Values AxisTransform::build(ValueRange signal, bool isInverse) {
  return findRadices(getTensorType(signal.front()).getDimSize(axis))
             ? buildPasses(signal, isInverse)
             : buildConvolution(signal, isInverse);
}

/// Returns what `norm` multiplies a transform over `lengths` by, in f64.
static Scalar getScale(Lowering &b, ArrayRef<OpFoldResult> lengths,
                       StringRef norm, bool isInverse) {
  Scalar count = b.constant(1, b.getF64Type());
  if (!isNormalized(norm, isInverse))
    return count;
  for (OpFoldResult length : lengths)
    count = count * b.wrap(length).to(b.getF64Type());
  return 1 / (norm == "ortho" ? sqrt(count) : count);
}

/// Transforms the axes from `begin` up to `end`.
static Values transformAxes(Lowering &b, Values parts, int64_t begin,
                            int64_t end, bool isInverse) {
  for (int64_t axis : llvm::reverse(llvm::seq(begin, end)))
    parts = AxisTransform(b, axis, getElementTypeOrSelf(parts.front()))
                .build(parts, isInverse);
  return parts;
}

/// Returns the result of `op` from its `parts`, which are not yet normalized.
template <typename OpT>
static Value finish(OpT op, Lowering &b, ValueRange parts,
                    ArrayRef<OpFoldResult> signalSizes, bool isInverse) {
  Type type = getElementTypeOrSelf(op.getType());
  Scalar scale =
      getScale(b, signalSizes.take_back(op.getRank()), op.getNorm(), isInverse)
          .to(getRealType(type));
  return b.mapAll(parts, [&](ArrayRef<Scalar> elements) {
    return Scalars{(Number::fromParts(elements) * scale).pack(type)};
  })[0];
}

static Value lowerFft(FftOp op, Lowering &b) {
  int64_t rank = getRank(op.getInput());
  Values parts = transformAxes(b, splitParts(b, op.getInput()),
                               rank - op.getRank(), rank, op.getInverse());
  return finish(op, b, parts, b.getResultSizes(), op.getInverse());
}

static Value lowerRfft(RfftOp op, Lowering &b) {
  int64_t last = getRank(op.getInput()) - 1;
  Values parts = transformAxes(b, splitParts(b, op.getInput()), last, last + 1,
                               /*isInverse=*/false);
  for (Value &part : parts)
    part = b.generate(b.getResultSizes(), [&](ArrayRef<Scalar> at) {
      return Scalars{b.extract(part, at)};
    })[0];
  parts = transformAxes(b, parts, last + 1 - op.getRank(), last,
                        /*isInverse=*/false);
  return finish(op, b, parts, getSizes(b, op.getInput()), /*isInverse=*/false);
}

static Value lowerIrfft(IrfftOp op, Lowering &b) {
  int64_t last = getRank(op.getInput()) - 1;
  Sizes sizes = b.getResultSizes();
  Values half =
      transformAxes(b, splitParts(b, op.getInput()), last + 1 - op.getRank(),
                    last, /*isInverse=*/true);
  // The other half mirrors it, and what is its own image is real.
  Values whole = b.generate(sizes, [&](ArrayRef<Scalar> at) {
    Scalar own = at.back(), image = b.wrap(sizes.back()) - own;
    Scalars source(at);
    source.back() = min(own, image);
    Scalar im = b.extract(half[1], source);
    return Scalars{
        b.extract(half[0], source),
        select((own == 0) | (own == image), 0, select(own < image, im, -im))};
  });
  whole = transformAxes(b, whole, last, last + 1, /*isInverse=*/true);
  return finish(op, b, whole.front(), sizes, /*isInverse=*/true);
}

// stft %x, %window  =>  transpose (rfft (the frames of %x, times %window))
static Value lowerStft(StftOp op, Lowering &b) {
  Sizes sizes = b.getResultSizes();
  int64_t last = sizes.size() - 1, batchRank = op.getBatchRank();
  sizes[last - 1] = sizes[last];
  sizes[last] = b.getIndexAttr(op.getNFft());
  Type type = getElementTypeOrSelf(op.getType());
  Scalar width = b.wrap(getSize(b, op.getWindow(), batchRank));
  Scalar margin = (op.getNFft() - width) / 2;

  Value frames = b.generate(sizes, [&](ArrayRef<Scalar> at) {
    ArrayRef<Scalar> batch = at.take_front(batchRank);
    Scalars source(at.drop_front(batchRank).drop_back());
    source.back() = source.back() * op.getHopLength() + at.back();
    Scalar offset = at.back() - margin;
    Type windowType = getComputeType(getElementTypeOrSelf(op.getWindow()));
    Scalar weight = b.when(
        (offset >= 0) & (offset < width),
        [&] { return Scalars{b.extract(op.getWindow(), batch, offset)}; },
        Number(b.constant(0, getRealType(type))).pack(windowType))[0];
    Number product = Number::unpack(b.extract(op.getInput(), batch, source)) *
                     Number::unpack(weight);
    return Scalars{product.pack(op.getOnesided() ? getRealType(type) : type)};
  })[0];

  StringRef norm = op.getNormalized() ? "ortho" : "backward";
  Value spectra =
      op.getOnesided()
          ? RfftOp::create(b, frames, /*rank=*/1, norm).getResult()
          : FftOp::create(b, frames, /*rank=*/1, /*inverse=*/false, norm);
  return moveAxis(b, spectra, last, last - 1);
}

void vmap::populateStftLowering(RewritePatternSet &patterns) {
  addLowering(patterns, lowerStft);
}

void vmap::populateFourierLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerFft);
  addLowering(patterns, lowerIrfft);
  addLowering(patterns, lowerRfft);
  populateStftLowering(patterns);
}
