//===- LaneBuilder.h - Memory accesses of SIMD lanes ------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_CPU_LANEBUILDER_H
#define VMAP_LIB_CODEGEN_CPU_LANEBUILDER_H

#include "mlir/IR/Builders.h"

namespace mlir::vmap::codegen {

/// One value for each lane. If `first` is set, they are the indices `first`,
/// `first + stride` and so on. If not, a scalar `base` may add to each.
struct LaneIndex {
  Value vector;
  Value first = nullptr;
  int64_t stride = 0;
  Value base = nullptr;
};

/// A mask is a vector of `i1`, or null if all lanes are active. Complex numbers
/// are one vector of twice the length, with their parts as they lie in memory.
class LaneBuilder {
public:
  LaneBuilder(ImplicitLocOpBuilder &builder, int64_t lanes)
      : builder(builder), lanes(lanes) {}

  /// A vector is left as it is.
  Value broadcast(Value scalar);
  Value buildZeros(Type element);
  SmallVector<Value> buildZeros(TypeRange elements);
  /// Returns `mask` as a vector, even if it is null.
  Value getMask(Value mask);

  Value interleave(Value even, Value odd);
  /// Returns the real parts, or with `part` 1, the imaginary ones.
  Value takePart(Value pairs, int64_t part);

  LaneIndex buildEvenlySpaced(Value first, int64_t stride);
  LaneIndex add(const LaneIndex &lhs, const LaneIndex &rhs);
  LaneIndex multiply(const LaneIndex &index, OpFoldResult factor);

  /// These pick the cheapest access that touches the active lanes' elements of
  /// the flat `buffer` and no others.
  Value load(Value buffer, const LaneIndex &position, Value mask);
  void store(Value vector, Value buffer, const LaneIndex &position, Value mask);
  /// Stores the lane's element of each of `columns`, side by side.
  void storeRows(ValueRange columns, Value buffer, const LaneIndex &position,
                 Value mask);

private:
  void storeSome(Value vector, Value buffer, Value first, Value mask);
  Value buildIndex(const LaneIndex &position, int64_t lane);
  /// `visit` takes the index of a piece, its first lane and its size.
  void forEachPiece(const LaneIndex &position, int64_t count,
                    function_ref<void(Value, int64_t, int64_t)> visit);
  Value loadOneByOne(Value buffer, const LaneIndex &position);
  Value loadShuffled(Value buffer, const LaneIndex &position, Value mask);
  Value buildSteps(int64_t stride, Type element);
  std::pair<Value, Value> splitForGather(const LaneIndex &position);
  Value viewBitsAsBytes(Value buffer);
  std::tuple<Value, LaneIndex, Value>
  viewAsParts(Value buffer, const LaneIndex &position, Value mask);

  ImplicitLocOpBuilder &builder;
  int64_t lanes;
};

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_CPU_LANEBUILDER_H
