//===- Compare.cpp - Equality of arrays up to rounding --------------------===//

#include "common/Compare.h"

#include "Execution/Errors.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/InterleavedRange.h"

#include <cmath>

using namespace mlir;
using namespace mlir::vmap;

double vmap::getTolerance(Type elementType) {
  if (auto complex = dyn_cast<ComplexType>(elementType))
    elementType = complex.getElementType();
  auto real = dyn_cast<FloatType>(elementType);
  if (!real)
    return 0;
  if (real.isF64())
    return 1e-9;
  if (real.isF32())
    return 1e-4;
  if (real.isF16())
    return 1e-2;
  return real.isBF16() ? 5e-2 : 0.25;
}

/// Returns the median of the magnitudes that are finite and not zero.
static double getTypicalMagnitude(const Array &array) {
  std::vector<double> magnitudes;
  for (int64_t i : llvm::seq(array.size()))
    if (double magnitude = std::abs(array.get(i));
        std::isfinite(magnitude) && magnitude != 0)
      magnitudes.push_back(magnitude);
  if (magnitudes.empty())
    return 0;
  // The lower median, so that one huge value of two cannot hide the other.
  auto middle = magnitudes.begin() + (magnitudes.size() - 1) / 2;
  std::nth_element(magnitudes.begin(), middle, magnitudes.end());
  return *middle;
}

static bool isClose(double actual, double expected, double allowance) {
  if (std::isnan(expected))
    return std::isnan(actual);
  return actual == expected ||
         (std::isfinite(expected) && std::abs(actual - expected) <= allowance);
}

llvm::Error vmap::compare(const Array &actual, const Array &expected,
                          double tolerance) {
  Type type = expected.getElementType();
  ArrayRef<int64_t> shape = expected.getShape();
  bool bothEmpty = actual.size() == 0 && expected.size() == 0 &&
                   actual.getShape().size() == shape.size();
  if (actual.getElementType() != type ||
      (actual.getShape() != shape && !bothEmpty))
    return makeError("it is {0}, expected {1}",
                     formatShape(actual.getShape(), actual.getElementType()),
                     formatShape(shape, type));
  if (actual.getBytes() == expected.getBytes())
    return llvm::Error::success();

  double typical = type.isIntOrIndex() ? 0 : getTypicalMagnitude(expected);
  auto differs = [&](int64_t i) {
    if (type.isIntOrIndex())
      return actual.getInteger(i) != expected.getInteger(i);
    std::complex<double> got = actual.get(i), want = expected.get(i);
    double magnitude = std::isfinite(std::abs(want)) ? std::abs(want) : 0;
    double allowance = tolerance * (magnitude + typical);
    return !isClose(got.real(), want.real(), allowance) ||
           !isClose(got.imag(), want.imag(), allowance);
  };
  auto positions = llvm::seq(expected.size());
  auto first = llvm::find_if(positions, differs);
  if (first == positions.end())
    return llvm::Error::success();

  SmallVector<int64_t> indices = delinearize(*first, computeStrides(shape));
  return makeError("element {0} is {1}, expected {2} ({3} of {4} differ)",
                   llvm::interleaved_array(indices).str(),
                   actual.formatElement(*first), expected.formatElement(*first),
                   llvm::count_if(positions, differs), expected.size());
}
