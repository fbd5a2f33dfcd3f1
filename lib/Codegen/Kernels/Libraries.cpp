//===- Libraries.cpp - Primitives for NVIDIA's libraries ------------------===//
//
//   vmap.lu %a  ->  transpose(vmap.kernel_call "vmapCudaLu" ins(transpose %a))
//
// The libraries store a matrix by columns, and promise little for one that is
// bad. What closes that gap is built here as tensor code around the call, so
// the runtime needs no kernels of its own.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Kernels/Libraries.h"

#include "CUDA/CudaKernels.h"
#include "Conversion/Factorization/Factorization.h"
#include "Conversion/Factorization/Scaling.h"
#include "Conversion/Primitives/Fourier.h"
#include "IR/Number.h"
#include "VmapDialect/IR/FactorizationOps.h"
#include "VmapDialect/IR/FourierOps.h"
#include "VmapDialect/IR/Schedule.h"

#include <cmath>

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// The libraries take no f16 or bf16.
static Value widen(Lowering &b, Value tensor) {
  return b.convert(tensor, getComputeType(getElementTypeOrSelf(tensor)));
}

static Values call(Lowering &b, StringRef kernel, int64_t axis, int64_t flags,
                   ValueRange inputs, ValueRange outputs) {
  return KernelCallOp::create(b, outputs.getTypes(), kernel, axis, flags,
                              inputs, outputs)
      .getResults();
}

namespace {
/// Builds tensors that have the leading axes of a batch of matrices.
class Matrices {
public:
  using ElementFn =
      function_ref<Number(ArrayRef<Scalar> batch, Scalar row, Scalar column)>;

  Matrices(Lowering &b, Value like)
      : b(b), leading(getSizes(b, like)), columns(leading.pop_back_val()),
        rows(leading.pop_back_val()),
        type(getComputeType(getElementTypeOrSelf(like))) {}

  Sizes with(ArrayRef<OpFoldResult> own) const {
    Sizes sizes = leading;
    llvm::append_range(sizes, own);
    return sizes;
  }
  Value allocate(ArrayRef<OpFoldResult> own, Type element = {}) const {
    return tensor::EmptyOp::create(b, with(own), element ? element : type);
  }
  Number read(Value tensor, ArrayRef<Scalar> batch,
              ArrayRef<Scalar> at = {}) const {
    return Number::unpack(b.extract(tensor, batch, at));
  }
  Value generate(ArrayRef<OpFoldResult> own, ElementFn fn) const {
    return b.generate(with(own), [&](ArrayRef<Scalar> at) {
      ArrayRef<Scalar> place = at.take_back(2);
      return Scalars{fn(at.drop_back(2), place[0], place[1]).pack(type)};
    })[0];
  }
  Values call(StringRef kernel, int64_t flags, ValueRange inputs,
              ValueRange outputs) const {
    return ::call(b, kernel, leading.size(), flags, inputs, outputs);
  }

  /// Returns by columns the lower triangle of the Hermitian matrix that `a` has
  /// one triangle of.
  Value readHermitian(Value a, bool isLower) const;
  /// Returns the largest part of each matrix, or infinity if one is not finite.
  Value measure(Value a) const;
  /// Scales each matrix to a magnitude near 1. One that is not finite becomes
  /// 0, since an iteration on it need not end.
  Value tame(Value a, Value magnitudes) const;
  /// Returns whether a matrix was finite, and the library succeeded with it.
  Scalar isValid(Value magnitudes, Value info, ArrayRef<Scalar> batch) const {
    return (read(magnitudes, batch).re < INFINITY) &
           (read(info, batch).re == 0);
  }
  /// Undoes `tame` on the eigenvalues or singular values.
  Value restore(Value values, Value magnitudes, Value info) const;

  Lowering &b;
  Sizes leading;
  OpFoldResult columns, rows;
  Type type;
};
} // namespace

static Value swapLastAxes(Lowering &b, Value tensor) {
  return moveAxis(b, tensor, getRank(tensor) - 1, getRank(tensor) - 2);
}

Value Matrices::readHermitian(Value a, bool isLower) const {
  return generate({rows, rows}, [&](ArrayRef<Scalar> batch, Scalar j,
                                    Scalar i) {
    Number z = isLower ? read(a, batch, {i, j}) : conj(read(a, batch, {j, i}));
    return select(i > j, z, Number(select(i == j, z.re, 0)));
  });
}

Value Matrices::measure(Value a) const {
  return b.reduce(
      a, {-2, -1}, /*keepAxes=*/false, b.constant(0, getRealType(type)),
      [](Scalar largest, Scalar element) {
        Number z = Number::unpack(element);
        return max(largest, select(isFinite(z), largerPart(z), INFINITY));
      });
}

Value Matrices::tame(Value a, Value magnitudes) const {
  return generate(ArrayRef(getSizes(b, a)).take_back(2),
                  [&](ArrayRef<Scalar> batch, Scalar i, Scalar j) {
                    Scalar magnitude = read(magnitudes, batch).re;
                    return select(magnitude < INFINITY,
                                  read(a, batch, {i, j}) *
                                      Number(1 / getScale(magnitude)),
                                  Number(0));
                  });
}

Value Matrices::restore(Value values, Value magnitudes, Value info) const {
  return b.generate(getSizes(b, values), [&](ArrayRef<Scalar> at) {
    ArrayRef<Scalar> batch = at.drop_back();
    Scalar value = b.extract(values, at) * getScale(read(magnitudes, batch).re);
    return Scalars{select(isValid(magnitudes, info, batch), value, NAN)};
  })[0];
}

//===----------------------------------------------------------------------===//
// Linear systems
//===----------------------------------------------------------------------===//

static Values callLu(LuOp op, Lowering &b) {
  Matrices m(b, op.getA());
  Sizes pivotSizes = getFactorSizes(b, op->getOpResult(1));
  Type i32 = b.getI32Type();
  Values factors = m.call(
      "vmapCudaLu", VmapWithAddresses, swapLastAxes(b, widen(b, op.getA())),
      {m.allocate({m.columns, m.rows}), m.allocate(pivotSizes.back(), i32)});
  // They count from 1, and need not be rows at all if the matrix has a NaN.
  Value pivots = b.map(factors[1], [&](Scalar row) {
    return clamp(row - 1, b.index(m.leading.size()).to(i32),
                 (b.wrap(m.rows) - 1).to(i32));
  });
  // A row's origin is found by undoing the swaps.
  Scalar numSteps = b.wrap(pivotSizes.back());
  Value permutation = b.generate(m.with(m.rows), [&](ArrayRef<Scalar> at) {
    return b.loop(0, numSteps, at.back().to(i32),
                  [&](Scalar undone, ArrayRef<Scalar> row) {
                    Scalar step = numSteps - 1 - undone, own = step.to(i32);
                    Scalar other = b.extract(pivots, at.drop_back(), step);
                    return Scalars{
                        select(row[0] == own, other,
                               select(row[0] == other, own, row[0]))};
                  });
  })[0];
  return {swapLastAxes(b, factors[0]), pivots, permutation};
}

static Value callCholesky(CholeskyOp op, Lowering &b) {
  Matrices m(b, op.getA());
  Value a = m.readHermitian(op.getA(), op.getLower());
  Value magnitudes = m.measure(a);
  Values found =
      m.call("vmapCudaCholesky", VmapWithAddresses, a,
             {m.allocate({m.rows, m.rows}), m.allocate({}, b.getI32Type())});
  return m.generate(
      {m.rows, m.rows}, [&](ArrayRef<Scalar> batch, Scalar i, Scalar j) {
        Number z = op.getLower() ? m.read(found[0], batch, {j, i})
                                 : conj(m.read(found[0], batch, {i, j}));
        return select(op.getLower() ? i >= j : i <= j,
                      nanUnless(m.isValid(magnitudes, found[1], batch), z),
                      Number(0));
      });
}

// Read by columns, both matrices are transposed. That is the same system, from
// the other side and with the other triangle.
static Value callTriangularSolve(TriangularSolveOp op, Lowering &b) {
  int64_t axis = getRank(op.getA()) - 2;
  SmallVector<int64_t> added(getRank(op.getB()) == axis + 1,
                             axis + op.getLeftSide());
  Value sides = insertUnitAxes(
      b, b.broadcast(widen(b, op.getB()), b.getResultSizes()), added);
  int64_t flags = VmapWithAddresses | !op.getLower() * VmapLower |
                  op.getLeftSide() * VmapRightSide |
                  op.getUnitDiagonal() * VmapUnitDiagonal |
                  (op.getTranspose() != "none") * VmapTransposed |
                  (op.getTranspose() == "adjoint") * VmapConjugated;
  Value x = tensor::EmptyOp::create(b, getSizes(b, sides),
                                    getElementTypeOrSelf(sides));
  x = call(b, "vmapCudaTriangularSolve", axis, flags,
           {widen(b, op.getA()), sides}, x)[0];
  return dropUnitAxes(b, x, added);
}

//===----------------------------------------------------------------------===//
// QR
//===----------------------------------------------------------------------===//

static Values callHouseholderQr(HouseholderQrOp op, Lowering &b) {
  Matrices m(b, op.getA());
  Values found =
      m.call("vmapCudaHouseholderQr", 0, swapLastAxes(b, widen(b, op.getA())),
             {m.allocate({m.columns, m.rows}),
              m.allocate(getFactorSizes(b, op->getOpResult(1)).back())});
  return {swapLastAxes(b, found[0]), found[1]};
}

static Value callHouseholderProduct(HouseholderProductOp op, Lowering &b) {
  Value packed = b.broadcast(widen(b, op.getPacked()), b.getResultSizes());
  Matrices m(b, packed);
  Value taus = b.broadcast(widen(b, op.getTaus()),
                           m.with(getSizes(b, op.getTaus()).back()));
  return swapLastAxes(b, m.call("vmapCudaHouseholderProduct", 0,
                                {swapLastAxes(b, packed), taus},
                                m.allocate({m.columns, m.rows}))[0]);
}

//===----------------------------------------------------------------------===//
// Spectra
//===----------------------------------------------------------------------===//

template <typename OpT>
static Values callEigh(OpT op, Lowering &b) {
  constexpr bool hasVectors = std::is_same_v<OpT, EighOp>;
  Matrices m(b, op.getA());
  Value a = m.readHermitian(op.getA(), op.getLower());
  Value magnitudes = m.measure(a);
  Values found = m.call(
      "vmapCudaEigh", hasVectors * VmapWithVectors, m.tame(a, magnitudes),
      {m.allocate({m.rows, m.rows}), m.allocate(m.rows, getRealType(m.type)),
       m.allocate({}, b.getI32Type())});
  Values results = {m.restore(found[1], magnitudes, found[2])};
  if (hasVectors)
    results.push_back(m.generate(
        {m.rows, m.rows}, [&](ArrayRef<Scalar> batch, Scalar i, Scalar j) {
          return nanUnless(m.isValid(magnitudes, found[2], batch),
                           m.read(found[0], batch, {j, i}));
        }));
  return results;
}

// cuSOLVER takes no wide matrix. Such a one is tall when read by columns, and
// its factors then trade places.
static Values callSvd(Operation *op, Lowering &b) {
  Value input = op->getOperand(0);
  Matrices m(b, input);
  Scalar rows = b.wrap(m.rows), columns = b.wrap(m.columns);
  Scalar isTall = rows >= columns;
  OpFoldResult narrow = getFactorSizes(b, op->getOpResult(0)).back();
  OpFoldResult broad = getAsOpFoldResult(
      b.createOrFold<arith::MaxSIOp>(rows.getValue(), columns.getValue()));
  Value a = m.generate({narrow, broad}, [&](ArrayRef<Scalar> batch, Scalar j,
                                            Scalar i) {
    return m.read(input, batch, {select(isTall, i, j), select(isTall, j, i)});
  });
  Value magnitudes = m.measure(a);
  Values outputs = {m.allocate(narrow, getRealType(m.type)),
                    m.allocate({}, b.getI32Type())};
  auto whole = dyn_cast<SvdOp>(op);
  if (whole)
    outputs.append(
        {m.allocate({whole.getFullMatrices() ? broad : narrow, broad}),
         m.allocate({narrow, narrow})});
  Values found = m.call("vmapCudaSvd", bool(whole) * VmapWithVectors,
                        m.tame(a, magnitudes), outputs);

  Values results = {m.restore(found[0], magnitudes, found[1])};
  for (OpResult factor : op->getResults().drop_front()) {
    Value ifTall = found[2], ifWide = found[3];
    if (factor.getResultNumber() == 2)
      std::swap(ifTall, ifWide);
    results.push_back(m.generate(
        ArrayRef(getFactorSizes(b, factor)).take_back(2),
        [&](ArrayRef<Scalar> batch, Scalar i, Scalar j) {
          // With no singular values the library is not called.
          Scalar hasValues = b.wrap(narrow) > 0;
          Scalars z = {Number((i == j).to(getRealType(m.type))).pack(m.type)};
          z = b.when(
              hasValues & isTall,
              [&] { return Scalars{b.extract(ifTall, batch, {j, i})}; }, z);
          z = b.when(
              hasValues & ~isTall,
              [&] { return Scalars{b.extract(ifWide, batch, {i, j})}; }, z);
          return nanUnless(~hasValues | m.isValid(magnitudes, found[1], batch),
                           Number::unpack(z[0]));
        }));
  }
  return results;
}

//===----------------------------------------------------------------------===//
// Fourier transforms
//===----------------------------------------------------------------------===//

/// Drops the imaginary parts that no real signal of `length` could give. cuFFT
/// does not say what it makes of them.
static Value makeHermitian(Lowering &b, Value spectrum, Scalar length) {
  return b.map(spectrum, [&](Scalar element) {
    Scalar frequency = b.index(getRank(spectrum) - 1);
    Number z = Number::unpack(element);
    return select((frequency == 0) | (2 * frequency == length), Number(z.re), z)
        .pack(element.getType());
  });
}

/// Makes one call for each axis, which is moved to the end for it.
template <typename OpT>
static Value callFourier(OpT op, Lowering &b, bool isInverse) {
  constexpr bool endsReal = std::is_same_v<OpT, IrfftOp>;
  Value signal = widen(b, op.getInput());
  int64_t last = getRank(signal) - 1;
  Sizes lengths = endsReal ? b.getResultSizes() : getSizes(b, signal);
  Scalar count = b.constant(1, b.getIndexType());
  for (int64_t step : llvm::seq<int64_t>(op.getRank())) {
    int64_t axis = last - (endsReal ? op.getRank() - 1 - step : step);
    count = count * b.wrap(lengths[axis]);
    if (endsReal && axis == last)
      signal = makeHermitian(b, signal, b.wrap(lengths[axis]));
    signal = moveAxis(b, signal, axis, last);
    Value output = tensor::EmptyOp::create(
        b, axis == last ? b.getResultSizes() : getSizes(b, signal),
        getElementTypeOrSelf(axis == last ? Value(op.getResult()) : signal));
    signal = call(b, "vmapCudaFourier", last, isInverse * VmapInverse, signal,
                  output)[0];
    signal = moveAxis(b, signal, last, axis);
  }
  if (!isNormalized(op.getNorm(), isInverse))
    return signal;
  Scalar divisor = count.to(getRealType(getElementTypeOrSelf(signal)));
  if (op.getNorm() == "ortho")
    divisor = sqrt(divisor);
  return b.map(signal, [&](Scalar element) {
    return (Number::unpack(element) / divisor).pack(element.getType());
  });
}

void codegen::populateLibraryCalls(RewritePatternSet &patterns) {
  addLowering(patterns, callCholesky);
  addLowering(patterns, callEigh<EighOp>);
  addLowering(patterns, callEigh<EigvalshOp>);
  addLowering(patterns, callHouseholderProduct);
  addLowering(patterns, callHouseholderQr);
  addLowering(patterns, callLu);
  addLowering(patterns, callTriangularSolve);
  addLowering(patterns, [](SvdOp op, Lowering &b) { return callSvd(op, b); });
  addLowering(patterns,
              [](SvdvalsOp op, Lowering &b) { return callSvd(op, b); });
  addLowering(patterns, [](FftOp op, Lowering &b) {
    return callFourier(op, b, op.getInverse());
  });
  addLowering(patterns, [](IrfftOp op, Lowering &b) {
    return callFourier(op, b, /*isInverse=*/true);
  });
  addLowering(patterns, [](RfftOp op, Lowering &b) {
    return callFourier(op, b, /*isInverse=*/false);
  });
}
