//===- LoopNest.h - A structured op as loops with strides -------*- C++ -*-===//
//
// On buffers, an indexing map and a layout together are just one stride for
// each loop. In that form a convolution is a matrix product, and two loops over
// contiguous memory are one.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_LOOPNEST_H
#define VMAP_LIB_CODEGEN_LOOPNEST_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::vmap::codegen {

/// The elements of a strided memref, by their distance from its first.
struct FlatBuffer {
  FlatBuffer(ImplicitLocOpBuilder &builder, Value memref);

  /// A 1-D memref of stride 1.
  Value elements;
  SmallVector<OpFoldResult> strides;
};

struct Loop {
  OpFoldResult extent;
  /// The step through each operand, in elements.
  SmallVector<OpFoldResult> strides;
  /// The dimension that `linalg.index` reads from this loop, if it reads any.
  std::optional<unsigned> indexedDim;
  /// Whether the iterations update the same elements of the outputs. If not,
  /// they are independent.
  bool isReduction = false;

  /// Returns the extent, or `guess` if it is dynamic.
  int64_t getExtentOr(int64_t guess) const {
    return getConstantIntValue(extent).value_or(guess);
  }
  bool moves(unsigned operand) const {
    return !isZeroInteger(strides[operand]);
  }
};

struct LoopNest {
  /// Builds the extents and strides of `op` in front of it. Fails if its maps
  /// are not linear, or if the order of its iterations could be observed by
  /// other means than its reductions.
  static FailureOr<LoopNest> get(ImplicitLocOpBuilder &builder,
                                 linalg::LinalgOp op);

  linalg::LinalgOp op;
  /// The independent loops in the order of the first output's axes, then the
  /// reductions in their own order. None has the static extent 1.
  SmallVector<Loop> loops;
  /// For each operand, its flat buffer and where the loops start in it. The
  /// buffer is null for a scalar and for an input that is not read.
  SmallVector<Value> buffers, origins;
  /// For each output, the value that it holds throughout, or null if it has to
  /// be loaded.
  SmallVector<Value> initialValues;
};

/// Returns whether the body of `op` is `out + lhs * rhs` on floats.
bool isMultiplyAccumulate(linalg::LinalgOp op);

/// Builds a call of the runtime's matrix kernel, if `nest` is a contraction
/// large enough to gain from it.
LogicalResult buildContractionCall(ImplicitLocOpBuilder &builder,
                                   SymbolTable &symbols, const LoopNest &nest);

/// Builds `nest` as `scf.forall` where threads may pay and `scf.for` elsewhere,
/// with the loop that suits SIMD best marked for --vmap-cpu-vectorize.
void buildLoops(ImplicitLocOpBuilder &builder, const LoopNest &nest,
                int64_t vectorBits);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_LOOPNEST_H
