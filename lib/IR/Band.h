//===- Band.h - Neighbouring diagonals of a matrix --------------*- C++ -*-===//

#ifndef VMAP_LIB_IR_BAND_H
#define VMAP_LIB_IR_BAND_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::vmap {

/// The diagonals from `low` to `high`. Those above the main one are positive.
struct Band {
  /// Reads an op or its adaptor.
  template <typename OpT>
  static Band get(OpT op) {
    ArrayRef<int64_t> k = op.getK().value_or(ArrayRef<int64_t>());
    return {k.empty() ? 0 : k.front(), k.empty() ? 0 : k.back(),
            op.getAlign().starts_with("RIGHT"),
            op.getAlign().ends_with("RIGHT")};
  }

  /// A single diagonal is packed with no axis to count it.
  int64_t getPackedRank() const { return low == high ? 1 : 2; }

  /// Return how many rows, and columns, the longest diagonal starts after.
  int64_t getSkippedRows() const { return std::max<int64_t>(-high, 0); }
  int64_t getSkippedColumns() const { return std::max<int64_t>(low, 0); }

  int64_t low, high;
  bool alignsUpperRight, alignsLowerRight;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_BAND_H
