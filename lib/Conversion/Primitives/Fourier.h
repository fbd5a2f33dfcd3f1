//===- Fourier.h - Lowering Fourier transforms ------------------*- C++ -*-===//

#ifndef VMAP_LIB_CONVERSION_PRIMITIVES_FOURIER_H
#define VMAP_LIB_CONVERSION_PRIMITIVES_FOURIER_H

#include "Conversion/Lowering.h"

namespace mlir::vmap {

/// Returns whether `norm` divides a transform by its length or the root of it.
inline bool isNormalized(StringRef norm, bool isInverse) {
  return norm != (isInverse ? "forward" : "backward");
}

void populateStftLowering(RewritePatternSet &patterns);

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_PRIMITIVES_FOURIER_H
