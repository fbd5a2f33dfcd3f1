//===- Random.cpp - Seeded test data --------------------------------------===//

#include "common/Random.h"

using namespace mlir;
using namespace mlir::vmap;

Interval Interval::getDefault(Type elementType) {
  if (!elementType.isIntOrIndex())
    return {-1, 1};
  return {0, elementType.isInteger(1) ? 1.0 : 3.0};
}

int64_t Random::drawInteger(int64_t low, int64_t high) {
  uint64_t count = static_cast<uint64_t>(high) - low + 1;
  return low + (count ? engine() % count : engine());
}

double Random::drawReal(Interval interval) {
  double fraction = static_cast<double>(engine() >> 11) * 0x1p-53;
  return interval.low + fraction * (interval.high - interval.low);
}

void Random::fill(Array &array, Interval interval, int64_t first,
                  int64_t count) {
  Type type = array.getElementType();
  bool isInteger = type.isIntOrIndex(), isComplex = isa<ComplexType>(type);
  for (int64_t i = first; i < first + count; ++i) {
    if (isInteger) {
      array.setInteger(i, drawInteger(interval.low, interval.high));
      continue;
    }
    array.set(i, {drawReal(interval), isComplex ? drawReal(interval) : 0});
    // Rounding to a narrow type can reach the end that is left out.
    if (array.get(i).real() >= interval.high)
      array.set(i, interval.low);
  }
}
