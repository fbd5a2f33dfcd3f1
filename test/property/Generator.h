//===- Generator.h - Random well-defined programs ---------------*- C++ -*-===//
//
// A program is grown backwards from its results: asked for a value of some
// type, the generator picks a production that gives one, and asks in turn for
// its operands. So there is no dead code.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_TEST_PROPERTY_GENERATOR_H
#define VMAP_TEST_PROPERTY_GENERATOR_H

#include "VmapDialect/IR/Dialect.h"
#include "common/Random.h"

namespace mlir::vmap::property {

enum class Element { Real, Integer, Flag, Index, Byte, Short, Word };

unsigned getWidth(Element element);

/// Draws a number at or next to a limit of the type, or of a narrower one.
int64_t drawLimit(Random &random, Element element);

/// What each assertion of a program says.
inline constexpr const char *kAssertionMessage = "an example went wrong";

/// A type, as the generator sees it. All dynamic extents of a program are
/// equal.
struct Form {
  Element element = Element::Real;
  SmallVector<int64_t, 4> shape = {};
  bool isScalar = false;

  static Form scalar(Element element) { return {element, {}, true}; }
  int64_t getRank() const { return shape.size(); }
  bool isDynamic() const { return ShapedType::isDynamicShape(shape); }
  Form with(Element other) const { return {other, shape, isScalar}; }
  Form withExtent(int64_t axis, int64_t extent) const;
  Form withAxis(int64_t axis, int64_t extent) const;
  Form withoutAxis(int64_t axis) const;
  std::string str() const;
  bool operator==(const Form &other) const {
    return element == other.element && shape == other.shape &&
           isScalar == other.isScalar;
  }
};

/// A set of enclosing maps: bit 0 is the outermost.
using Levels = unsigned;

/// An SSA value.
struct Term {
  std::string name;
  Form form;
  /// The maps in which it may differ between examples.
  Levels varies = 0;
};

/// What a template's `$n` stands for. For a term, `^n` is its type. `$$` is
/// `$`.
struct Piece {
  Piece(const Term &term) : text(term.name), type(term.form.str()) {}
  Piece(const Form &form) : text(form.str()) {}
  Piece(std::string text) : text(std::move(text)) {}
  Piece(const char *text) : text(text) {}
  Piece(int64_t number) : text(std::to_string(number)) {}
  std::string text, type;
};

std::string fill(StringRef pattern, ArrayRef<Piece> pieces);

/// A marked function, its callees, and the arguments to call it with.
struct TestProgram {
  std::string name, text;
  /// The types of one example, with no dynamic extent, and their batch axes.
  SmallVector<std::pair<Form, BatchAxis>> arguments = {};
  /// One for each call.
  SmallVector<int64_t> batchSizes = {};
};

class Generator {
public:
  /// `size` is about the number of productions in the program.
  Generator(uint64_t seed, int64_t size)
      : random(seed), name("program" + std::to_string(seed)), budget(size) {}

  TestProgram generate();

private:
  using Result = std::optional<Term>;
  using Production = Result (Generator::*)(const Form &);

  struct Level {
    std::string name;
    /// The maps around it in which its batch size may differ.
    Levels sizeVaries = 0;
  };

  /// The bounds of an scf.for.
  struct Range {
    Term from, to, step;
    bool isUnsigned = false;
  };

  /// What holds at the point where code is being added.
  struct Scope {
    std::string text;
    std::vector<Term> pool;
    SmallVector<Level> levels;
    /// The maps in which the value being made may differ between examples.
    Levels allowed = 1;
    /// The maps of which only some examples may get here.
    Levels divergent = 0;
    bool isInCallee = false;
  };

  // Generator.cpp
  int64_t draw(int64_t low, int64_t high) {
    return random.drawInteger(low, high);
  }
  bool chance(int64_t percent) { return draw(1, 100) <= percent; }
  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[draw(0, choices.size() - 1)];
  }
  int64_t drawExtent();
  Element drawIntegerElement();
  Form drawForm();
  std::string formatAxis(int64_t axis, int64_t rank);
  std::string drawChunking(StringRef prefix);

  Term declare(const Form &form, Levels varies);
  Term emit(const Form &form, StringRef pattern, ArrayRef<Piece> pieces = {});
  void emitLine(StringRef pattern, ArrayRef<Piece> pieces = {});
  std::string nest(function_ref<void()> body);
  std::string addCallee(const std::string &parameters,
                        const std::string &resultTypes,
                        const std::string &body);

  Term make(const Form &form);
  Term make(const Form &form, Levels allowed);
  Result findInPool(function_ref<bool(const Form &)> fits);
  Term makeLeaf(const Form &form);
  Term addArgument(const Form &form);
  Term emitConstant(Element element, int64_t value);
  Term emitDenseConstant(const Form &form);
  Term emitSize(int64_t extent);
  Term emitEmpty(const Form &form);
  Term emitFilled(const Form &form, const Term &scalar);
  Term spread(const Form &form, const Term &scalar) {
    return form.isScalar ? scalar : emitFilled(form, scalar);
  }
  Term makeBelow(const Term &bound);
  Term makeBelow(int64_t extent) { return makeBelow(emitSize(extent)); }
  std::string makeIndices(const Form &form);
  std::string formatSlice(const Form &form, int64_t axis, const Term &offset,
                          const std::string &size, int64_t stride = 1);

  // TensorOps.cpp
  Term combine(const Term &lhs, const Term &rhs);
  Term emitSum(const Form &form, const Term &input, int64_t axis,
               Result init = {});
  Result makeElementwise(const Form &form);
  Result makeSelect(const Form &form);
  Result makeConversion(const Form &form);
  Result makePrimitive(const Form &form);
  Result makeTranspose(const Form &form);
  Result makeBroadcast(const Form &form);
  Result makeReduction(const Form &form);
  Result makeProduct(const Form &form);
  Result makeLookup(const Form &form);
  Result makeElementAccess(const Form &form);
  Result makeFromScalars(const Form &form);
  Result makeSlice(const Form &form);
  Result makeInsertion(const Form &form);
  Result makeJoin(const Form &form);
  Result makeReshape(const Form &form);
  Result makeRaggedSum(const Form &form);

  // ControlFlow.cpp
  Levels drawControl();
  std::string makeBranch(Levels control, function_ref<Term()> body);
  Term emitIf(const Term &condition, const Form &form,
              function_ref<Term()> body, function_ref<Term()> otherwise);
  Term makeStep(const Term &carry);
  Result makeIf(const Form &form);
  Result makeSwitch(const Form &form);
  Range makeRange();
  Result makeFor(const Form &form);
  Result makeWhile(const Form &form);
  Result makeForall(const Form &form);
  Result makeGuardedAccess(const Form &form);
  Result makeGuardedArithmetic(const Form &form);
  Result makeCall(const Form &form);
  Result makeMap(const Form &form);
  std::string formatLevel(unsigned level);
  Result makeBatchQuery(const Form &form);
  Result makeBatchReduction(const Form &form);

  // Limits.cpp
  Term makeOneOf(Element element, function_ref<int64_t()> drawValue);
  Range makeExtremeRange();
  Term emitCast(const Term &value, Element element);
  Result makeCasts(const Form &form);
  Result makeLimitArithmetic(const Form &form);

  // Hazards.cpp
  Term emitUpdate(const Term &tensor);
  SmallVector<Term> makeShuffle(ArrayRef<Term> given);
  Result makeAliases(const Form &form);
  void emitAssertion(const Term &holds);
  Term makeAsserted(const Term &safe, int64_t fatal);
  Result makeAssertedOp(const Form &form);

  Random random;
  std::string name;
  int64_t budget;
  int64_t numNames = 0;
  int64_t batchSize = 0, dynamicExtent = 0;
  bool hasDynamicExtents = false;
  /// Whether an assertion may be false.
  bool mayFail = false;
  Scope scope;
  std::string callees;
  SmallVector<std::pair<Term, BatchAxis>> arguments;
};

/// Joins what `format` makes of 0 to `count - 1` with commas.
std::string formatList(int64_t count, function_ref<Piece(int64_t)> format);

} // namespace mlir::vmap::property

#endif // VMAP_TEST_PROPERTY_GENERATOR_H
