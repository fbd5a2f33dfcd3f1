//===- Interpolation.h - Reading between elements ---------------*- C++ -*-===//

#ifndef VMAP_LIB_CONVERSION_INTERPOLATION_H
#define VMAP_LIB_CONVERSION_INTERPOLATION_H

#include "Conversion/Lowering.h"

namespace mlir::vmap {

/// An element that contributes to a sample, along one axis.
struct Neighbour {
  /// Always in bounds, whatever the coordinate was.
  Scalar index;
  /// False if the element is outside the axis, or the coordinate is NaN.
  Scalar isInside;
  Scalar weight;
};
using Neighbours = SmallVector<Neighbour, 2>;

/// Returns the element at `coordinate`, a float that is a whole number, on an
/// axis of `size` elements. The size is positive.
Neighbour getNeighbourAt(Scalar coordinate, Scalar size);

/// Returns the elements on either side of `coordinate`.
Neighbours getLinearNeighbours(Scalar coordinate, Scalar size);

/// Returns the weighted sum of what `read` gives for each combination of one
/// neighbour along every axis. Elements outside the image count as 0.
Scalar interpolate(ArrayRef<Neighbours> axes,
                   function_ref<Scalar(ArrayRef<Scalar> indices)> read);

/// Returns the derivative of `interpolate` by the coordinate along `axis`,
/// whose neighbours are linear.
Scalar interpolateSlope(ArrayRef<Neighbours> axes, size_t axis,
                        function_ref<Scalar(ArrayRef<Scalar> indices)> read);

/// The transpose of `interpolate`: adds its share of `amount` to each element
/// of `image` that a combination of neighbours has. `locate` returns that
/// element's indices.
Value distribute(Lowering &b, ArrayRef<Neighbours> axes, Scalar amount,
                 Value image, ScalarsFn locate);

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_INTERPOLATION_H
