//===- HloOp.h - An op of StableHLO, as its conversion sees it --*- C++ -*-===//
//
// No verifier has seen the op, so whatever is read of it is checked against the
// specification. A failed check refuses the op and gives a placeholder: a
// conversion reads and checks, returns if `failed()`, and only then builds.
//
// The catalog has already checked how many operands, results and regions there
// are, and that all values are ranked tensors of numbers. Afterwards it checks
// that the results have the declared types.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IMPORT_STABLEHLO_HLOOP_H
#define VMAP_LIB_IMPORT_STABLEHLO_HLOOP_H

#include "Import/Importer.h"
#include "Import/Numbers.h"

namespace mlir::vmap::hlo {

using Ints = SmallVector<int64_t>;

/// Sets of element types.
enum Kinds : uint8_t {
  kBool = 1,
  kSigned = 2,
  kUnsigned = 4,
  kFloat = 8,
  kComplex = 16,
  kInteger = kSigned | kUnsigned,
  kBits = kBool | kInteger,
  kInexact = kFloat | kComplex,
  kNumber = kInteger | kInexact,
  kAny = kBool | kNumber,
};

/// Returns whether `type`, or its element type, is among `kinds`.
bool isKind(Type type, unsigned kinds);

/// Returns `#stablehlo<comparison_direction LT>` as `LT`.
std::string getEnumerator(Attribute attribute);

/// The lists and numbers in `#stablehlo.gather<offset_dims = [0], ...>`. Those
/// that are not mentioned are empty.
using Fields = llvm::StringMap<Ints>;

/// Those of `#stablehlo.dot`.
inline constexpr StringRef kDotFields[] = {
    "lhs_batching_dimensions", "lhs_contracting_dimensions",
    "rhs_batching_dimensions", "rhs_contracting_dimensions"};

class HloOp {
public:
  HloOp(Operation *op, Importer &b)
      : op(op), operands(op->getOperands()), b(b) {}

  Operation *operator->() const { return op; }
  Importer &getBuilder() const { return b; }
  /// Returns this op without its last `count` operands.
  HloOp dropOperands(size_t count) const {
    return withOperands(operands.drop_back(count));
  }
  /// Returns this op with other operands, which must outlive it.
  HloOp withOperands(ValueRange others) const;

  // Operands and results, with their declared types.

  ValueRange getOperands() const { return operands; }
  Value operator[](size_t position) const { return operands[position]; }
  RankedTensorType getType(unsigned result = 0) const {
    return getTensorType(op->getResult(result));
  }
  /// Returns an operand with its storage type.
  Value read(size_t position) const { return b.read(operands[position]); }
  /// Returns the elements of a tensor of `shape`, as indices.
  Scalars readIndices(Value tensor, ArrayRef<int64_t> shape) const;
  /// Return the sizes of a result: from its type, or also the operand `shape`.
  Sizes getStaticSizes(unsigned result = 0) const;
  Sizes readSizes(Value shape, unsigned result = 0) const;

  // Checks. Each returns whether the op is still acceptable.

  bool failed() const { return b.getRefusal().has_value(); }
  bool check(bool condition, const Twine &reason) const;
  bool checkKind(Value value, unsigned kinds) const;
  bool checkRank(Value value, int64_t rank) const;
  bool checkSameElements(ValueRange values) const;
  /// Checks that the first results have the signs of `sources`, which the
  /// catalog cannot tell from storage types.
  bool checkSigns(TypeRange sources) const;
  /// Also asserts it of the dynamic extents.
  bool checkSameShapes(ValueRange values) const;
  /// Checks that `axes`, called `name`, are distinct and below `rank`.
  bool checkAxes(ArrayRef<int64_t> axes, int64_t rank, const Twine &name) const;
  /// Checks that `body` takes and returns exactly these types.
  bool checkBody(Region &body, TypeRange arguments, TypeRange results) const;
  /// Returns `size`, once it is known or asserted not to be negative.
  OpFoldResult getExtent(Scalar size) const;

  // Attributes. One with a default may be absent.

  /// Also looks among the settings of a custom call.
  Attribute getAttr(StringRef name) const;
  int64_t getInt(StringRef name, std::optional<int64_t> absent = {}) const;
  bool getFlag(StringRef name, std::optional<bool> absent = {}) const;
  double getReal(StringRef name) const;
  int64_t getAxis(StringRef name, int64_t rank) const;
  Ints getAxes(StringRef name, int64_t rank) const;
  Ints getInts(StringRef name) const;
  Ints getInts(StringRef name, size_t length,
               std::optional<int64_t> absent = {}) const;
  /// For strides and dilations, which are positive and by default 1.
  Ints getSteps(StringRef name, size_t length) const;
  /// Returns the amounts before and after each of `rank` axes, by default 0.
  Ints getPadding(int64_t rank) const;
  /// Returns the one of `choices` that is chosen, or else the first.
  StringRef getEnum(StringRef name, ArrayRef<StringRef> choices,
                    bool isOptional = false) const;
  Fields getFields(StringRef name, ArrayRef<StringRef> keys) const;
  /// Returns what is between the angle brackets, without spaces.
  std::string getText(StringRef name) const;
  /// Refuses the op for the attribute `name`, unless `isWellFormed`.
  bool checkAttr(bool isWellFormed, StringRef name) const;

private:
  Operation *op;
  ValueRange operands;
  Importer &b;
};

/// How many operands, results and regions an op has.
struct Arity {
  static constexpr int atLeast(int count) { return ~count; }

  int operands = 1, results = 1, regions = 0;
};

/// The conversions of ops, and of custom calls under `@target`.
/// scripts/generate_docs.py lists the names that are added here.
class Catalog {
public:
  using ConvertFn = std::function<Values(HloOp, Importer &)>;

  /// `convert` returns a Value or Values.
  template <typename Fn>
  void add(StringRef name, Arity arity, Fn convert) {
    entries[name] = {arity, [convert](HloOp op, Importer &b) {
                       return Values{convert(op, b)};
                     }};
  }
  void refuse(ArrayRef<StringRef> names, StringRef reason);

  bool contains(StringRef name) const { return entries.contains(name); }
  ConvertFn lookup(StringRef name) const { return entries.at(name).convert; }
  auto getNames() const { return entries.keys(); }
  Values convert(StringRef name, HloOp op) const;

private:
  struct Entry {
    Arity arity;
    ConvertFn convert;
    std::string refusal = {};
  };
  llvm::StringMap<Entry> entries;
};

/// Needs the elementwise ops to have been added.
void addBroadcasting(Catalog &catalog);
void addCollectives(Catalog &catalog);
void addControlFlow(Catalog &catalog);
void addConvolution(Catalog &catalog);
void addElementwise(Catalog &catalog);
void addIndexing(Catalog &catalog);
void addLayout(Catalog &catalog);
void addLinearAlgebra(Catalog &catalog);
void addNormalization(Catalog &catalog);
void addProducts(Catalog &catalog);
void addRandom(Catalog &catalog);
void addReductions(Catalog &catalog);

} // namespace mlir::vmap::hlo

#endif // VMAP_LIB_IMPORT_STABLEHLO_HLOOP_H
