//===- LinearAlgebra.cpp - Factorizations and Fourier transforms ----------===//
//
// JAX calls LAPACK on a CPU and cuSOLVER on a GPU. The calls have the same
// operands and results on both, and only spell their options differently. Their
// `info` is always 0 here: JAX uses it to give NaN, as our primitives do
// anyway.
//
//===----------------------------------------------------------------------===//

#include "Import/StableHLO/Functions.h"
#include "Import/StableHLO/Tensors.h"
#include "VmapDialect/IR/FactorizationOps.h"
#include "VmapDialect/IR/FourierOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

static bool checkMatrices(HloOp op) {
  op.checkSameElements(op.getOperands());
  op.checkKind(op[0], kInexact);
  return op.check(getRank(op[0]) >= 2, "it needs a matrix, or a batch of them");
}

/// Returns whether an option is the flag `name`, or the letter `letter` of the
/// LAPACK argument `argument`.
static bool getOption(HloOp op, StringRef name, StringRef argument,
                      char letter) {
  return op.getAttr(argument) ? op.getInt(argument) == letter
                              : op.getFlag(name, false);
}

static NamedAttribute getLower(HloOp op) {
  return {"lower",
          op.getBuilder().getBoolAttr(getOption(op, "lower", "uplo", 'L'))};
}

/// Returns `results` and then an `info` for each matrix.
static Values withInfo(HloOp op, Values results) {
  Importer &b = op.getBuilder();
  Sizes sizes = traceSizes(b, op[0]);
  sizes.pop_back_n(2);
  results.push_back(buildSplat(b, sizes, b.constant(0, b.getI32Type())));
  return results;
}

/// Builds a loop for each of `sizes`, around a `body` that updates tensors.
static Values
forEachPosition(Importer &b, ArrayRef<OpFoldResult> sizes, ValueRange tensors,
                function_ref<Values(ArrayRef<Scalar>, ValueRange)> body,
                ArrayRef<Scalar> outer = {}) {
  if (outer.size() == sizes.size())
    return body(outer, tensors);
  return getValues(
      b.loop(0, b.wrap(sizes[outer.size()]), wrapAll(b, tensors),
             [&](Scalar index, ArrayRef<Scalar> carried) {
               return wrapAll(
                   b, forEachPosition(b, sizes, getValues(carried), body,
                                      inserting(outer, outer.size(), index)));
             }));
}

/// Stands for a result that is only room to work in.
static Value buildUnused(HloOp op, unsigned result) {
  Importer &b = op.getBuilder();
  RankedTensorType type = op.getType(result);
  Sizes sizes = llvm::map_to_vector(type.getShape(), [&](int64_t extent) {
    return OpFoldResult(b.getIndexAttr(std::max<int64_t>(extent, 0)));
  });
  return buildSplat(b, sizes, buildZero(b, Numbers(type).getType()));
}

//===----------------------------------------------------------------------===//
// Linear systems
//===----------------------------------------------------------------------===//

static Values convertCholesky(HloOp op, Importer &) {
  checkMatrices(op);
  return buildPrimitive<CholeskyOp>(op, op[0], getLower(op));
}

static Values convertPotrf(HloOp op, Importer &b) {
  Values factor = convertCholesky(op, b);
  return op.failed() ? factor : withInfo(op, factor);
}

static Values buildTriangularSolve(HloOp op, StringRef transpose) {
  Importer &b = op.getBuilder();
  checkMatrices(op);
  op.checkRank(op[1], getRank(op[0]));
  return buildPrimitive<TriangularSolveOp>(
      op, op.getOperands(),
      {getLower(op),
       {"left_side", b.getBoolAttr(getOption(op, "left_side", "side", 'L'))},
       {"unit_diagonal",
        b.getBoolAttr(getOption(op, "unit_diagonal", "diag", 'U'))},
       {"transpose", b.getStringAttr(transpose)}});
}

static Values convertTriangularSolve(HloOp op, Importer &) {
  StringRef mode =
      op.getEnum("transpose_a", {"NO_TRANSPOSE", "TRANSPOSE", "ADJOINT"});
  return buildTriangularSolve(op,
                              mode == "NO_TRANSPOSE" ? "none" : mode.lower());
}

static Values convertTrsm(HloOp op, Importer &) {
  int64_t mode = op.getInt("trans_x");
  return buildTriangularSolve(op, mode == 'N'   ? "none"
                                  : mode == 'T' ? "transpose"
                                                : "adjoint");
}

static Values convertGetrf(HloOp op, Importer &b) {
  checkMatrices(op);
  Values factors = buildPrimitive<LuOp>(op, op[0]);
  if (op.failed())
    return {};
  Value fromOne = mapElements(b, factors[1], b.getI32Type(),
                              [](Scalar x) { return x + 1; });
  return withInfo(op, {factors[0], fromOne});
}

// Starts from the identity, and swaps entry i with entry pivots[i].
static Value convertPivotsToPermutation(HloOp op, Importer &b) {
  int64_t last = getRank(op[0]) - 1;
  if (!op.checkKind(op[0], kSigned) || !op.checkAxes(0, last + 1, "the list") ||
      !op.checkRank(op->getResult(0), last + 1))
    return {};
  Sizes sizes = traceSizes(b, op[0]);
  Scalar numSwaps = b.wrap(sizes[last]);
  if (!op.getType().isDynamicDim(last))
    sizes[last] = b.getIndexAttr(op.getType().getDimSize(last));
  Scalar length = b.wrap(sizes[last]);
  Value identity = b.generate(sizes, [&](ArrayRef<Scalar> position) {
    return Scalars{position.back().to(b.getI32Type())};
  })[0];
  Value pivots = op.read(0);
  sizes[last] = b.fold(min(numSwaps, length));
  return forEachPosition(
      b, sizes, identity, [&](ArrayRef<Scalar> here, ValueRange order) {
        Scalars there(here);
        there.back() =
            clamp(b.extract(pivots, here).to(b.getIndexType()), 0, length - 1);
        Scalar x = b.extract(order[0], here), y = b.extract(order[0], there);
        return Values{b.insert(x, b.insert(y, order[0], here), there)};
      })[0];
}

//===----------------------------------------------------------------------===//
// Tridiagonal systems
//===----------------------------------------------------------------------===//

namespace {
/// A real or complex element.
struct Entry {
  template <typename ComplexOp>
  Entry apply(Scalar (*onReal)(Scalar, Scalar), Entry other) const {
    return {isFloat(x) ? onReal(x, other.x)
                       : Scalar::apply<ComplexOp>(x, other.x)};
  }
  Entry conjugate() const {
    return {isFloat(x) ? x : x.apply<complex::ConjOp>()};
  }
  Entry operator+(Entry y) const {
    return apply<complex::AddOp>(vmap::operator+, y);
  }
  Entry operator-(Entry y) const {
    return apply<complex::SubOp>(vmap::operator-, y);
  }
  Entry operator*(Entry y) const {
    return apply<complex::MulOp>(vmap::operator*, y);
  }
  Entry operator/(Entry y) const {
    return apply<complex::DivOp>(vmap::operator/, y);
  }
  Scalar getSize() const {
    return isFloat(x) ? abs(x)
                      : abs(on_complex::re(x)) + abs(on_complex::im(x));
  }

  Scalar x;
};

/// An equation in three neighbouring unknowns: their factors, and its value.
using Equation = std::array<Entry, 4>;
} // namespace

// Gaussian elimination with partial pivoting, for one column at a time. Of the
// equation in hand and the next, the one with the larger leading factor is put
// aside, and takes that unknown out of the other.
static Value solveTridiagonal(HloOp op, Importer &b) {
  Value values = op[3];
  int64_t rank = getRank(values);
  op.checkKind(values, kInexact);
  op.checkSameElements(op.getOperands());
  if (!op.checkSameShapes(op.getOperands().drop_back()) ||
      !op.checkAxes(0, getRank(op[0]), "the diagonal") ||
      !op.checkRank(values, getRank(op[0]) + 1))
    return {};
  for (int64_t axis : llvm::seq(rank - 1))
    b.requireEqual({op[0], axis}, {values, axis},
                   "the operands differ on axis " + Twine(axis));
  Sizes columns = traceSizes(b, values);
  OpFoldResult length = columns[rank - 2];
  if (op.failed() || llvm::any_of(columns, isZeroInteger))
    return values;
  columns.erase(columns.end() - 2);
  Type type = getElementTypeOrSelf(values);
  Scalar n = b.wrap(length), zero = buildZero(b, getComputeType(type));

  auto solveColumn = [&](ArrayRef<Scalar> column, ValueRange solution) {
    auto inMatrix = [&](Scalar row) {
      return inserting(column, rank - 2, row);
    };
    // Past the last equation there are only zeros.
    auto load = [&](Scalar row) {
      Scalars position = inMatrix(max(min(row, n - 1), 0));
      auto get = [&](size_t operand, Scalar exists) {
        return Entry{select(
            exists,
            b.extract(op[operand], ArrayRef(position).drop_back(operand < 3)),
            zero)};
      };
      return Equation{get(0, row < n), get(1, row < n), get(2, row + 1 < n),
                      get(3, row < n)};
    };
    Equation first = load(b.constant(0, b.getIndexType()));
    Value empty = tensor::EmptyOp::create(b, Sizes{length, b.getIndexAttr(4)},
                                          zero.getType());
    Scalar upper =
        b.loop(0, n, {b.wrap(empty), first[1].x, first[2].x, first[3].x},
               [&](Scalar row, ArrayRef<Scalar> now) {
                 Equation pivot = {{{now[1]}, {now[2]}, {zero}, {now[3]}}};
                 Equation other = load(row + 1);
                 Scalar swaps = other[0].getSize() > pivot[0].getSize();
                 Value kept = now[0].getValue();
                 for (auto [i, x, y] : llvm::enumerate(pivot, other)) {
                   Entry larger = {select(swaps, y.x, x.x)};
                   y = {select(swaps, x.x, y.x)};
                   x = larger;
                   kept = b.insert(x.x, kept, {row, i});
                 }
                 Scalars next = {b.wrap(kept)};
                 Entry ratio = other[0] / pivot[0];
                 for (size_t i : {1, 2, 3})
                   next.push_back((other[i] - ratio * pivot[i]).x);
                 return next;
               })[0];
    Scalar solved = b.loop(
        0, n, {b.wrap(solution[0]), zero, zero},
        [&](Scalar step, ArrayRef<Scalar> now) {
          Scalar row = n - 1 - step;
          auto get = [&](int i) {
            return Entry{b.extract(upper.getValue(), {row, i})};
          };
          Entry x = (get(3) - get(1) * Entry{now[1]} - get(2) * Entry{now[2]}) /
                    get(0);
          return Scalars{
              b.wrap(b.insert(x.x, now[0].getValue(), inMatrix(row))), x.x,
              now[1]};
        })[0];
    return Values{solved.getValue()};
  };
  Value room = tensor::EmptyOp::create(b, traceSizes(b, values), type);
  return forEachPosition(b, columns, room, solveColumn)[0];
}

static Values convertGtsv(HloOp op, Importer &b) {
  Value solution = solveTridiagonal(op, b);
  if (op.failed())
    return {};
  Sizes batch = traceSizes(b, op[0]);
  batch.pop_back();
  return {op[0], op[1], op[2], solution,
          buildSplat(b, batch, b.constant(0, b.getI32Type()))};
}

//===----------------------------------------------------------------------===//
// QR and spectra
//===----------------------------------------------------------------------===//

template <typename OpT>
static Values convertAsIs(HloOp op, Importer &) {
  checkMatrices(op);
  return buildPrimitive<OpT>(op, op.getOperands());
}

// Multiplies the last operand by the Q of the first two, or by its adjoint.
// Each of its columns, or for a Q on the right each row, meets the reflectors
// in turn.
static Value convertOrmqr(HloOp op, Importer &b) {
  Value packed = op[0], taus = op[1], matrix = op[2];
  bool isLeft = op.getFlag("left"), isAdjoint = op.getFlag("transpose");
  int64_t rank = getRank(packed), axis = rank - 1 - isLeft;
  if (!checkMatrices(op) || !op.checkRank(taus, rank - 1) ||
      !op.checkRank(matrix, rank))
    return {};
  Scalar length = b.size(packed, rank - 2), count = b.size(taus, rank - 2);
  Scalar fits = (b.size(matrix, axis) == length) &
                (count <= min(length, b.size(packed, rank - 1)));
  for (int64_t batch : llvm::seq(rank - 2))
    for (Value other : {taus, matrix})
      fits = fits & (b.size(other, batch) == b.size(packed, batch));
  b.require(fits, "the reflectors do not fit the matrix");

  auto reflect = [&](ArrayRef<Scalar> line, Scalar i, Scalar tensor) {
    Scalars inTaus = inserting(line.drop_back(), rank - 2, i);
    auto getEntry = [&](Scalar from, Scalar r) {
      return Entry{b.extract(from.getValue(), inserting(line, axis, r))};
    };
    auto getVector = [&](Scalar r) {
      Entry v = {b.extract(packed, inserting(inTaus, rank - 2, r))};
      return isLeft ? v : v.conjugate();
    };
    auto subtract = [&](Scalar from, Scalar r, Entry amount) {
      return b.wrap(b.insert((getEntry(from, r) - amount).x, from.getValue(),
                             inserting(line, axis, r)));
    };
    // The vector's entry `i` is 1, and those before it are 0.
    Entry dot = {b.loop(i + 1, length, getEntry(tensor, i).x,
                        [&](Scalar r, ArrayRef<Scalar> sum) {
                          return Scalars{
                              (Entry{sum[0]} +
                               getVector(r).conjugate() * getEntry(tensor, r))
                                  .x};
                        })[0]};
    Entry tau = {b.extract(taus, inTaus)};
    Entry scale = (isAdjoint ? tau.conjugate() : tau) * dot;
    return b.loop(i + 1, length, subtract(tensor, i, scale),
                  [&](Scalar r, ArrayRef<Scalar> now) {
                    return Scalars{subtract(now[0], r, scale * getVector(r))};
                  });
  };
  Sizes sizes = traceSizes(b, matrix);
  sizes.erase(sizes.begin() + axis);
  sizes.push_back(b.fold(count));
  return forEachPosition(
      b, sizes, matrix, [&](ArrayRef<Scalar> position, ValueRange now) {
        Scalar step = position.back();
        return getValues(reflect(position.drop_back(),
                                 isLeft == isAdjoint ? step : count - 1 - step,
                                 b.wrap(now[0])));
      })[0];
}

static Values convertSyevd(HloOp op, Importer &) {
  checkMatrices(op);
  if (op->getResult(0).use_empty()) {
    Values values = buildPrimitive<EigvalshOp>(op, op[0], getLower(op));
    return op.failed() ? values : withInfo(op, {op[0], values[0]});
  }
  Values found = buildPrimitive<EighOp>(op, op[0], getLower(op));
  return op.failed() ? found : withInfo(op, {found[1], found[0]});
}

/// Returns the results of a call that gives `a`, `s`, `u`, `vh` and `info`.
static Values convertSvd(HloOp op, Importer &b) {
  bool isFull = getOption(op, "full_matrices", "mode", 'A');
  bool hasVectors =
      op.getAttr("mode") ? op.getInt("mode") != 'N' : op.getFlag("compute_uv");
  checkMatrices(op);
  Values found =
      hasVectors ? buildPrimitive<SvdOp>(
                       op, op[0], {{"full_matrices", b.getBoolAttr(isFull)}})
                 : buildPrimitive<SvdvalsOp>(op, op[0]);
  if (op.failed())
    return {};
  if (!hasVectors)
    found.append({buildUnused(op, 2), buildUnused(op, 3)});
  else if (op.getFlag("transposed", false))
    std::swap(found[1], found[2]);
  return withInfo(op, inserting(found, 0, op[0]));
}

/// These routines give `v` in the place of `vh`.
static Values convertJacobiSvd(HloOp op, Importer &b) {
  Values results = convertSvd(op, b);
  if (op.failed() || !op.getFlag("compute_uv"))
    return results;
  Value &v = results[3];
  v = moveAxis(b, v, getRank(v) - 1, getRank(v) - 2);
  if (isKind(v.getType(), kComplex))
    v = mapElements(b, v, getElementTypeOrSelf(v),
                    [](Scalar z) { return z.apply<complex::ConjOp>(); });
  return results;
}

//===----------------------------------------------------------------------===//
// Fourier transforms
//===----------------------------------------------------------------------===//

static Values convertFft(HloOp op, Importer &b) {
  StringRef kind = op.getEnum("fft_type", {"FFT", "IFFT", "RFFT", "IRFFT"});
  Ints lengths = op.getInts("fft_length");
  int64_t rank = lengths.size();
  op.checkKind(op[0], kind == "RFFT" ? kFloat : kComplex);
  if (!op.checkAttr(rank >= 1 && rank <= std::min<int64_t>(3, getRank(op[0])),
                    "fft_length"))
    return {};
  Value signal = kind == "IRFFT" ? op->getResult(0) : op[0];
  ArrayRef<int64_t> shape = getTensorType(signal).getShape();
  if (!op.checkRank(signal, getRank(op[0])) ||
      !op.check(
          succeeded(verifyCompatibleShape(shape.take_back(rank), lengths)),
          "fft_length must be the last extents of the signal"))
    return {};
  if (op.getType().hasStaticShape() && op.getType().getNumElements() == 0)
    return {buildUnused(op, 0)};

  NamedAttribute axes = {"rank", b.getI64IntegerAttr(rank)};
  if (kind == "RFFT")
    return buildPrimitive<RfftOp>(op, op[0], axes);
  if (kind == "IRFFT")
    return buildPrimitive<IrfftOp>(
        op, op[0], {axes, {"length", b.getI64IntegerAttr(lengths.back())}});
  return buildPrimitive<FftOp>(
      op, op[0], {axes, {"inverse", b.getBoolAttr(kind == "IFFT")}});
}

void hlo::addLinearAlgebra(Catalog &catalog) {
  catalog.add("stablehlo.cholesky", {}, convertCholesky);
  catalog.add("stablehlo.fft", {}, convertFft);
  catalog.add("stablehlo.triangular_solve", {2}, convertTriangularSolve);

  catalog.add("@lapack_?geqrf_ffi", {1, 2}, convertAsIs<HouseholderQrOp>);
  catalog.add("@lapack_?gesdd_ffi", {1, 5}, convertSvd);
  catalog.add("@lapack_?gesvd_ffi", {1, 5}, convertSvd);
  catalog.add("@lapack_?getrf_ffi", {1, 3}, convertGetrf);
  catalog.add("@lapack_?gtsv_ffi", {4, 5}, convertGtsv);
  catalog.add("@lapack_?heevd_ffi", {1, 3}, convertSyevd);
  catalog.add("@lapack_?orgqr_ffi", {2}, convertAsIs<HouseholderProductOp>);
  catalog.add("@lapack_?ormqr_ffi", {3}, convertOrmqr);
  catalog.add("@lapack_?potrf_ffi", {1, 2}, convertPotrf);
  catalog.add("@lapack_?syevd_ffi", {1, 3}, convertSyevd);
  catalog.add("@lapack_?trsm_ffi", {2}, convertTrsm);
  catalog.add("@lapack_?ungqr_ffi", {2}, convertAsIs<HouseholderProductOp>);
  catalog.add("@lapack_?unmqr_ffi", {3}, convertOrmqr);

  catalog.add("@cu_lu_pivots_to_permutation", {}, convertPivotsToPermutation);
  catalog.add("@cusolver_geqrf_ffi", {1, 2}, convertAsIs<HouseholderQrOp>);
  catalog.add("@cusolver_gesvd_ffi", {1, 5}, convertSvd);
  catalog.add("@cusolver_gesvdj_ffi", {1, 5}, convertJacobiSvd);
  catalog.add("@cusolver_gesvdp_ffi", {1, 5}, convertJacobiSvd);
  catalog.add("@cusolver_getrf_ffi", {1, 3}, convertGetrf);
  catalog.add("@cusolver_orgqr_ffi", {2}, convertAsIs<HouseholderProductOp>);
  catalog.add("@cusolver_ormqr_ffi", {3}, convertOrmqr);
  catalog.add("@cusolver_potrf_ffi", {1, 2}, convertPotrf);
  catalog.add("@cusolver_syevd_ffi", {1, 3}, convertSyevd);
  catalog.add("@cusparse_gtsv2_ffi", {4}, solveTridiagonal);
}
