//===- Interpolation.cpp - Reading between elements -----------------------===//

#include "Conversion/Interpolation.h"

using namespace mlir;
using namespace mlir::vmap;

Neighbour vmap::getNeighbourAt(Scalar coordinate, Scalar size) {
  Scalar last = size - 1;
  Scalar isInside =
      (coordinate >= 0) & (coordinate <= last.to(coordinate.getType()));
  // A float rounds a large size, so the integer needs a bound of its own.
  Scalar index = min(select(isInside, coordinate, 0).to(size.getType()), last);
  return {index, isInside, /*weight=*/1};
}

Neighbours vmap::getLinearNeighbours(Scalar coordinate, Scalar size) {
  Scalar whole = floor(coordinate);
  Neighbour below = getNeighbourAt(whole, size);
  Neighbour above = getNeighbourAt(whole + 1, size);
  above.weight = coordinate - whole;
  below.weight = 1 - above.weight;
  return {below, above};
}

Scalar vmap::interpolate(ArrayRef<Neighbours> axes,
                         function_ref<Scalar(ArrayRef<Scalar>)> read) {
  if (axes.empty())
    return read({});
  std::optional<Scalar> sum;
  for (const Neighbour &neighbour : axes.front()) {
    Scalar value = interpolate(axes.drop_front(), [&](ArrayRef<Scalar> inner) {
      return read(inserting(inner, 0, neighbour.index));
    });
    Scalar term = select(neighbour.isInside, neighbour.weight * value, 0);
    sum = sum ? *sum + term : term;
  }
  return *sum;
}
