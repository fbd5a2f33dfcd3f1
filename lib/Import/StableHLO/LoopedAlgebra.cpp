//===- LoopedAlgebra.cpp - Linear algebra with no primitive ---------------===//
//
// These calls become loops over the elements of their matrices.
//
//===----------------------------------------------------------------------===//

#include "IR/Number.h"
#include "Import/StableHLO/Functions.h"
#include "Import/StableHLO/LinearAlgebra.h"
#include "Import/StableHLO/Tensors.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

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

// Rotates the vector into one row of the upper factor after another.
static Values convertCholeskyUpdate(HloOp op, Importer &b) {
  op.checkKind(op[0], kFloat);
  if (!checkMatrices(op) || !op.checkRank(op[0], 2) || !op.checkRank(op[1], 1))
    return {};
  for (int64_t axis : {0, 1})
    b.requireEqual({op[0], axis}, {op[1], 0}, "the vector must fit the matrix");
  Scalar n = b.size(op[1], 0);
  auto rotateRow = [&](Scalar row, ArrayRef<Scalar> both) {
    Scalar x = b.extract(both[0].getValue(), {row, row});
    Scalar y = b.extract(both[1].getValue(), row);
    Scalar scale = max(abs(x), abs(y));
    Scalar length =
        sqrt(x / scale * (x / scale) + y / scale * (y / scale)) * scale;
    Scalar cosine = select(y == 0, 1, x / length),
           sine = select(y == 0, 0, y / length);
    return b.loop(row, n, both, [&](Scalar column, ArrayRef<Scalar> now) {
      Value factor = now[0].getValue(), vector = now[1].getValue();
      Scalar own = b.extract(factor, {row, column}),
             other = b.extract(vector, column);
      return Scalars{
          b.wrap(b.insert(cosine * own + sine * other, factor, {row, column})),
          b.wrap(b.insert(cosine * other - sine * own, vector, column))};
    });
  };
  return getValues(b.loop(0, n, wrapAll(b, op.getOperands()), rotateRow));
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
// aside, and takes that unknown out of the other. If it `Perturbs`, no pivot is
// smaller than a rounding error of the largest factor.
template <bool Perturbs>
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
                 if (Perturbs)
                   ratio = {select(pivot[0].getSize() == 0, zero, ratio.x)};
                 for (size_t i : {1, 2, 3})
                   next.push_back((other[i] - ratio * pivot[i]).x);
                 return next;
               })[0];
    auto getFactor = [&](Scalar row, int i) {
      return Entry{b.extract(upper.getValue(), {row, i})};
    };
    Scalar least = Entry{zero}.getSize();
    if (Perturbs) {
      least = b.loop(0, n, least, [&](Scalar row, ArrayRef<Scalar> now) {
        Scalar largest = now[0];
        for (int i : {0, 1, 2})
          largest = max(largest, getFactor(row, i).getSize());
        return Scalars{largest};
      })[0];
      least =
          select(least == 0, 1, least) *
          std::ldexp(
              1,
              1 - int(cast<FloatType>(least.getType()).getFPMantissaWidth()));
    }
    Scalar solved = b.loop(
        0, n, {b.wrap(solution[0]), zero, zero},
        [&](Scalar step, ArrayRef<Scalar> now) {
          Scalar row = n - 1 - step;
          auto get = [&](int i) { return getFactor(row, i); };
          Entry pivot = get(0);
          if (Perturbs)
            pivot.x = select(pivot.getSize() < least,
                             Number(least).pack(zero.getType()), pivot.x);
          Entry x = (get(3) - get(1) * Entry{now[1]} - get(2) * Entry{now[2]}) /
                    pivot;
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
  Value solution = solveTridiagonal<false>(op, b);
  if (op.failed())
    return {};
  Sizes batch = traceSizes(b, op[0]);
  batch.pop_back();
  return {op[0], op[1], op[2], solution,
          buildSplat(b, batch, b.constant(0, b.getI32Type()))};
}

//===----------------------------------------------------------------------===//
// Reflectors
//===----------------------------------------------------------------------===//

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

void hlo::addLoopedAlgebra(Catalog &catalog) {
  catalog.add("@lapack_?gtsv_ffi", {4, 5}, convertGtsv);
  catalog.add("@lapack_?ormqr_ffi", {3}, convertOrmqr);
  catalog.add("@lapack_?unmqr_ffi", {3}, convertOrmqr);
  catalog.add("@tridiagonal_solve_perturbed_ffi", {4}, solveTridiagonal<true>);
  catalog.add("@cu_cholesky_update_ffi", {2, 2}, convertCholeskyUpdate);
  catalog.add("@cu_lu_pivots_to_permutation", {}, convertPivotsToPermutation);
  catalog.add("@cu_tridiagonal_solve_perturbed", {4}, solveTridiagonal<true>);
  catalog.add("@cusolver_ormqr_ffi", {3}, convertOrmqr);
  catalog.add("@cusparse_gtsv2_ffi", {4}, solveTridiagonal<false>);
}
