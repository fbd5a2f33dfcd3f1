//===- KnownExtents.h - Extents as formulas, and facts of them --*- C++ -*-===//
//
// An extent is an affine expression whose symbols are the extents and numbers
// that nothing explains, such as those of a function's arguments. Code that is
// built from one reads only those. So it keeps no tensor alive, examples share
// it wherever they can, and no fold of the ops between can change it.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_CHECKS_KNOWNEXTENTS_H
#define VMAP_LIB_CODEGEN_CHECKS_KNOWNEXTENTS_H

#include "IR/Extents.h"
#include "llvm/ADT/ScopedHashTable.h"

namespace mlir::vmap::codegen {

class KnownExtents {
public:
  /// What is learnt while one of these lives is forgotten with it.
  class Scope {
  public:
    explicit Scope(KnownExtents &known)
        : equalities(known.replacements), sizes(known.sizes) {}

  private:
    llvm::ScopedHashTableScope<AffineExpr, AffineExpr> equalities;
    llvm::ScopedHashTableScope<AffineExpr, bool> sizes;
  };

  /// Erases the queries of extents that were built and then not used.
  ~KnownExtents();

  AffineExpr get(ExtentRef extent);
  AffineExpr get(OpFoldResult size);
  /// Returns the extents of a ranked tensor or buffer, and none for a scalar.
  SmallVector<AffineExpr> getShape(Value value);
  /// Returns what `extent` stands for, if it is a mere symbol.
  std::optional<ExtentRef> getOrigin(AffineExpr extent) const;

  Value build(ImplicitLocOpBuilder &builder, AffineExpr extent);

  /// Returns `lhs - rhs`, if that is known.
  std::optional<int64_t> subtract(AffineExpr lhs, AffineExpr rhs);
  void learnEqual(AffineExpr lhs, AffineExpr rhs);

  /// Returns whether `extent` is known to be from 0 to kMaxCount.
  bool isSize(AffineExpr extent);
  void learnSize(AffineExpr extent);

private:
  AffineExpr explain(ExtentRef extent);
  AffineExpr explainNumber(Value number);
  AffineExpr normalize(AffineExpr extent);
  Value buildSymbol(ImplicitLocOpBuilder &builder, unsigned position);

  DenseMap<std::pair<Value, int64_t>, AffineExpr> formulas;
  /// For each symbol, what it stands for, and the value of that once built.
  SmallVector<std::pair<ExtentRef, Value>> symbols;
  SmallVector<Operation *> queries;
  /// From an extent to one that it equals, and that stands for both.
  llvm::ScopedHashTable<AffineExpr, AffineExpr> replacements;
  llvm::ScopedHashTable<AffineExpr, bool> sizes;
};

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_CHECKS_KNOWNEXTENTS_H
