//===- Comparator.cpp - The body of a sort, as keys and a test ------------===//

#include "Conversion/Combinator/Comparator.h"

#include "Conversion/Combinator/Elements.h"
#include "Conversion/Combinator/Sorter.h"
#include "Conversion/Primitives/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::vmap;

namespace {
/// The elements on which a value depends, as bits.
enum Sides : uint8_t { Neither = 0, Left = 1, Right = 2, Both = Left | Right };

/// Tells whether two values of a body are computed alike, one from the left
/// elements and the other from the right ones.
class Mirror {
public:
  Mirror(Block &body, size_t numInputs) : body(body) {
    for (size_t input : llvm::seq(numInputs))
      verdicts[{body.getArgument(2 * input), body.getArgument(2 * input + 1)}] =
          true;
  }

  bool reflects(Value left, Value right) {
    if (left == right)
      return true;
    if (auto known = verdicts.find({left, right}); known != verdicts.end())
      return known->second;
    auto first = dyn_cast<OpResult>(left), second = dyn_cast<OpResult>(right);
    bool verdict = first && second && first.getParentBlock() == &body &&
                   second.getParentBlock() == &body &&
                   first.getResultNumber() == second.getResultNumber() &&
                   reflects(first.getOwner(), second.getOwner());
    return verdicts[{left, right}] = verdict;
  }

private:
  bool reflects(Operation *left, Operation *right) {
    return OperationEquivalence::isEquivalentTo(
               left, right, OperationEquivalence::ignoreValueEquivalence,
               /*markEquivalent=*/nullptr,
               OperationEquivalence::IgnoreLocations) &&
           llvm::all_of_zip(
               left->getOperands(), right->getOperands(),
               [&](Value lhs, Value rhs) { return reflects(lhs, rhs); });
  }

  Block &body;
  DenseMap<std::pair<Value, Value>, bool> verdicts;
};
} // namespace

Comparator::Comparator(SortOp op)
    : body(*op.getBody()), numInputs(op.getInputs().size()) {
  if (!findKeys()) {
    // The elements that the body reads are keys too.
    leftKeys.clear();
    rightKeys.clear();
    keyOps.clear();
    testOps =
        llvm::to_vector(llvm::make_pointer_range(body.without_terminator()));
    for (size_t input : llvm::seq(numInputs)) {
      Value left = body.getArgument(2 * input);
      Value right = body.getArgument(2 * input + 1);
      if (left.use_empty() && right.use_empty())
        continue;
      leftKeys.push_back(left);
      rightKeys.push_back(right);
    }
  }
  findComparison();
}

/// The keys are the values of one side that meet the other side. Returns
/// whether both sides have the same.
bool Comparator::findKeys() {
  DenseMap<Value, unsigned> sides;
  for (size_t position : llvm::seq(2 * numInputs))
    sides[body.getArgument(position)] = position % 2 == 0 ? Left : Right;

  SetVector<Value> lefts, rights;
  for (Operation &op : body) {
    unsigned side =
        op.getNumRegions() > 0 || !isPure(&op) || &op == &body.back() ? Both
                                                                      : Neither;
    for (Value operand : op.getOperands())
      side |= sides.lookup(operand);
    for (Value result : op.getResults())
      sides[result] = side;
    if (side == Neither || side == Left)
      keyOps.push_back(&op);
    if ((side == Neither || side == Both) && &op != &body.back())
      testOps.push_back(&op);
    if (side != Both)
      continue;
    op.walk([&](Operation *user) {
      for (Value operand : user->getOperands())
        if (unsigned one = sides.lookup(operand); one == Left || one == Right)
          (one == Left ? lefts : rights).insert(operand);
    });
  }

  Mirror mirror(body, numInputs);
  for (Value left : lefts) {
    const Value *right = llvm::find_if(
        rights, [&](Value other) { return mirror.reflects(left, other); });
    if (right == rights.end() || !(left.getType().isIntOrIndexOrFloat() ||
                                   isa<ComplexType>(left.getType())))
      return false;
    leftKeys.push_back(left);
    rightKeys.push_back(*right);
    rights.remove(rightKeys.back());
  }
  return rights.empty();
}

/// A test that is no strict order allows any result, so `<=` and the unordered
/// predicates can count as `<`.
void Comparator::findComparison() {
  Operation *test = body.back().getOperand(0).getDefiningOp();
  bool isNegated = isa_and_nonnull<arith::XOrIOp>(test) &&
                   matchPattern(test->getOperand(1), m_One());
  if (isNegated)
    test = test->getOperand(0).getDefiningOp();
  if (!isa_and_nonnull<arith::CmpIOp, arith::CmpFOp>(test) ||
      leftKeys.size() != 1 || !llvm::all_of(testOps, isMemoryEffectFree))
    return;
  Type type = leftKeys[0].getType();
  if (!(type.isIndex() || type.isF16() || type.isBF16() || type.isF32() ||
        type.isF64() ||
        (type.isInteger() && type.getIntOrFloatBitWidth() <= 64)))
    return;
  bool isSwapped = test->getOperand(0) == rightKeys[0];
  if (test->getOperand(isSwapped) != leftKeys[0] ||
      test->getOperand(!isSwapped) != rightKeys[0])
    return;

  // The names are "slt", "uge", "ogt" and so on.
  auto integers = dyn_cast<arith::CmpIOp>(test);
  StringRef name =
      integers ? stringifyEnum(integers.getPredicate())
               : stringifyEnum(cast<arith::CmpFOp>(test).getPredicate());
  if (!llvm::is_contained({"lt", "le", "gt", "ge"}, name.drop_front()))
    return;
  comparison = test;
  isDescending = (name[1] == 'g') ^ isSwapped ^ isNegated;
  isUnsigned = integers && name[0] == 'u';
}

bool Comparator::isKeyTheElement() const {
  return hasIntegerKey() && numInputs == 1 &&
         leftKeys[0] == body.getArgument(0) &&
         leftKeys[0].getType().isInteger() &&
         !leftKeys[0].getType().isInteger(1);
}

SmallVector<Type> Comparator::getKeyTypes() const {
  if (hasIntegerKey())
    return {getOrderKeyType(leftKeys[0].getType())};
  return llvm::to_vector(ValueRange(leftKeys).getTypes());
}

int64_t Comparator::getTestSize() const {
  int64_t size = 0;
  for (Operation *op : testOps)
    op->walk([&](Operation *nested) {
      size += !nested->hasTrait<OpTrait::ConstantLike>();
    });
  return size;
}

Scalars Comparator::buildKeys(Lowering &b, ArrayRef<Scalar> elements,
                              ArrayRef<Scalar> batch) const {
  IRMapping mapping;
  for (auto [input, element] : llvm::enumerate(elements))
    mapping.map(body.getArgument(2 * input), element.getValue());
  mapping.map(body.getArguments().take_back(batch.size()), unwrapAll(batch));
  for (Operation *op : keyOps)
    b.clone(*op, mapping);
  Scalars keys = llvm::map_to_vector<4>(
      leftKeys, [&](Value key) { return b.wrap(mapping.lookup(key)); });
  if (!hasIntegerKey())
    return keys;

  Type type = keys[0].getType();
  Scalar key = toOrderKey(keys[0], type);
  // That takes an i1 for 0 or 1, but other integers for signed.
  return {orient(type.isInteger(1) ? -key : key)};
}

Scalar Comparator::orient(Scalar key) const {
  if (isUnsigned)
    key = key ^ getLowest(key.getType());
  return isDescending ? ~key : key;
}

Scalar Comparator::buildTest(Lowering &b, ArrayRef<Scalar> left,
                             ArrayRef<Scalar> right,
                             ArrayRef<Scalar> batch) const {
  IRMapping mapping;
  mapping.map(leftKeys, unwrapAll(left));
  mapping.map(rightKeys, unwrapAll(right));
  mapping.map(body.getArguments().take_back(batch.size()), unwrapAll(batch));
  for (Operation *op : testOps)
    b.clone(*op, mapping);
  return b.wrap(mapping.lookupOrDefault(body.back().getOperand(0)));
}
