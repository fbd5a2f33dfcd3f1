//===- Interpolation.cpp - Reading between elements -----------------------===//

#include "Conversion/Interpolation.h"

using namespace mlir;
using namespace mlir::vmap;

Neighbour vmap::getNeighbourAt(Scalar coordinate, Scalar size) {
  Scalar last = size - 1;
  Scalar isInside =
      (coordinate >= 0) & (coordinate <= last.to(coordinate.getType()));
  // AVX2 converts floats to 64 bits one at a time.
  std::optional<int64_t> known = getConstantIntValue(size.getValue());
  Type type = known && llvm::isInt<31>(*known) ? size.getBuilder().getI32Type()
                                               : size.getType();
  // A float rounds a large size, so the integer needs a bound of its own.
  Scalar index = min(select(isInside, coordinate, 0).to(type), last.to(type));
  return {index.to(size.getType()), isInside, /*weight=*/1};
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

Scalar vmap::interpolateSlope(ArrayRef<Neighbours> axes, size_t axis,
                              function_ref<Scalar(ArrayRef<Scalar>)> read) {
  SmallVector<Neighbours, 3> derived(axes);
  derived[axis].front().weight = -1;
  derived[axis].back().weight = 1;
  return interpolate(derived, read);
}

Value vmap::distribute(Lowering &b, ArrayRef<Neighbours> axes, Scalar amount,
                       Value image, ScalarsFn locate) {
  // Each combination of the neighbours along the axes so far.
  struct Corner {
    Scalars indices;
    Scalar isInside, share;
  };
  SmallVector<Corner, 0> corners = {{{}, true, amount}};
  for (const Neighbours &neighbours : axes)
    for (const Corner &corner : std::exchange(corners, {}))
      for (const Neighbour &next : neighbours)
        corners.push_back(
            {Scalars(
                 inserting(corner.indices, corner.indices.size(), next.index)),
             corner.isInside & next.isInside, corner.share * next.weight});

  for (const Corner &corner : corners) {
    Scalars element = locate(corner.indices);
    Scalar sum = b.extract(image, element);
    image = b.insert(select(corner.isInside, sum + corner.share, sum), image,
                     element);
  }
  return image;
}
