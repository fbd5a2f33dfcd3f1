//===- LinearAlgebra.cpp - Factorizations and Fourier transforms ----------===//
//
// JAX calls LAPACK on a CPU and cuSOLVER on a GPU. The calls have the same
// operands and results on both, and only spell their options differently. Their
// `info` is always 0 here: JAX uses it to give NaN, as our primitives do
// anyway.
//
//===----------------------------------------------------------------------===//

#include "Import/StableHLO/LinearAlgebra.h"

#include "IR/Number.h"
#include "Import/StableHLO/Tensors.h"
#include "VmapDialect/IR/FactorizationOps.h"
#include "VmapDialect/IR/FourierOps.h"
#include "VmapDialect/IR/LinearOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

bool hlo::checkMatrices(HloOp op) {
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

// alpha * a * transpose(a) + beta * c
static Value convertSyrk(HloOp op, Importer &b) {
  op.checkKind(op[0], kFloat);
  if (!checkMatrices(op) || !op.checkRank(op[2], 0) || !op.checkRank(op[3], 0))
    return {};
  Values square = buildPrimitive<MatmulOp>(
      op, {op[0], op[0]},
      {{op.getFlag("transpose") ? "transpose_a" : "transpose_b",
        b.getBoolAttr(true)}});
  if (op.failed() || !op.checkSameShapes({square[0], op[1]}))
    return {};
  return b.convert(
      b.map({square[0], op[1], op[2], op[3]},
            [](Scalar product, Scalar c, Scalar alpha, Scalar beta) {
              return alpha * product + beta * c;
            }),
      getElementTypeOrSelf(op[0]));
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

//===----------------------------------------------------------------------===//
// QR and spectra
//===----------------------------------------------------------------------===//

template <typename OpT>
static Values convertAsIs(HloOp op, Importer &) {
  checkMatrices(op);
  return buildPrimitive<OpT>(op, op.getOperands());
}

static Values convertGeqp3(HloOp op, Importer &b) {
  checkMatrices(op.dropOperands(1));
  op.check(isZeroSplat(b, op[1]), "no column may be fixed in advance");
  Values found = buildPrimitive<PivotedQrOp>(op, op[0]);
  if (op.failed())
    return {};
  Value fromOne =
      mapElements(b, found[2], b.getI32Type(), [](Scalar x) { return x + 1; });
  return {found[0], fromOne, found[1]};
}

static Values convertGehrd(HloOp op, Importer &) {
  if (checkMatrices(op))
    op.check(op.getInt("low") == 1 &&
                 op.getInt("high") == getTensorType(op[0]).getShape().back(),
             "it has to reduce the whole matrix");
  Values found = buildPrimitive<HessenbergOp>(op, op[0]);
  return op.failed() ? found : withInfo(op, found);
}

static Values convertSytrd(HloOp op, Importer &) {
  checkMatrices(op);
  Values found = buildPrimitive<TridiagonalOp>(op, op[0], getLower(op));
  return op.failed() ? found : withInfo(op, found);
}

/// For a real matrix, LAPACK gives the two parts of the eigenvalues apart.
static Values getEigenvalues(HloOp op, Value values) {
  return isKind(op[0].getType(), kComplex)
             ? Values{values}
             : splitParts(op.getBuilder(), values);
}

static Values convertGeev(HloOp op, Importer &) {
  bool hasVectors = getOption(op, "left", "compute_left", 'V') ||
                    getOption(op, "right", "compute_right", 'V');
  checkMatrices(op);
  Values found = hasVectors ? buildPrimitive<EigOp>(op, op[0])
                            : buildPrimitive<EigvalsOp>(op, op[0]);
  if (op.failed())
    return {};
  Values results = getEigenvalues(op, found[0]);
  for (int side : {1, 2})
    results.push_back(hasVectors ? found[side]
                                 : buildUnused(op, results.size()));
  return withInfo(op, results);
}

// The count of sorted eigenvalues, before `info`, is 0 too.
static Values convertGees(HloOp op, Importer &) {
  checkMatrices(op);
  op.check(op.getInt("sort") == 'N', "it cannot sort the eigenvalues");
  Values found = buildPrimitive<SchurOp>(op, op[0]);
  if (op.failed())
    return {};
  Values results = {found[1], found[2]};
  results.append(getEigenvalues(op, found[0]));
  return withInfo(op, withInfo(op, results));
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
  addLoopedAlgebra(catalog);
  catalog.add("stablehlo.cholesky", {}, convertCholesky);
  catalog.add("stablehlo.fft", {}, convertFft);
  catalog.add("stablehlo.triangular_solve", {2}, convertTriangularSolve);

  catalog.add("@lapack_?gees_ffi", {1, Arity::atLeast(5)}, convertGees);
  catalog.add("@lapack_?geev_ffi", {1, Arity::atLeast(4)}, convertGeev);
  catalog.add("@lapack_?gehrd_ffi", {1, 3}, convertGehrd);
  catalog.add("@lapack_?geqp3_ffi", {2, 3}, convertGeqp3);
  catalog.add("@lapack_?geqrf_ffi", {1, 2}, convertAsIs<HouseholderQrOp>);
  catalog.add("@lapack_?gesdd_ffi", {1, 5}, convertSvd);
  catalog.add("@lapack_?gesvd_ffi", {1, 5}, convertSvd);
  catalog.add("@lapack_?getrf_ffi", {1, 3}, convertGetrf);
  catalog.add("@lapack_?heevd_ffi", {1, 3}, convertSyevd);
  catalog.add("@lapack_?hetrd_ffi", {1, 5}, convertSytrd);
  catalog.add("@lapack_?orgqr_ffi", {2}, convertAsIs<HouseholderProductOp>);
  catalog.add("@lapack_?potrf_ffi", {1, 2}, convertPotrf);
  catalog.add("@lapack_?syevd_ffi", {1, 3}, convertSyevd);
  catalog.add("@lapack_?sytrd_ffi", {1, 5}, convertSytrd);
  catalog.add("@lapack_?trsm_ffi", {2}, convertTrsm);
  catalog.add("@lapack_?ungqr_ffi", {2}, convertAsIs<HouseholderProductOp>);

  catalog.add("@cuhybrid_eig_comp", {1, 4}, convertGeev);
  catalog.add("@cuhybrid_eig_real", {1, 5}, convertGeev);
  catalog.add("@cuhybrid_geqp3", {2, 3}, convertGeqp3);
  catalog.add("@cusolver_geqrf_ffi", {1, 2}, convertAsIs<HouseholderQrOp>);
  catalog.add("@cusolver_gesvd_ffi", {1, 5}, convertSvd);
  catalog.add("@cusolver_gesvdj_ffi", {1, 5}, convertJacobiSvd);
  catalog.add("@cusolver_gesvdp_ffi", {1, 5}, convertJacobiSvd);
  catalog.add("@cusolver_getrf_ffi", {1, 3}, convertGetrf);
  catalog.add("@cusolver_orgqr_ffi", {2}, convertAsIs<HouseholderProductOp>);
  catalog.add("@cusolver_potrf_ffi", {1, 2}, convertPotrf);
  catalog.add("@cusolver_syevd_ffi", {1, 3}, convertSyevd);
  catalog.add("@cusolver_syrk_ffi", {4}, convertSyrk);
  catalog.add("@cusolver_sytrd_ffi", {1, 5}, convertSytrd);
}
