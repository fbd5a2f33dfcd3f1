//===- BatchingRule.cpp - How to write a batching rule --------------------===//

#include "VmapDialect/Rules/BatchingRule.h"

#include "IR/BatchTypes.h"
#include "IR/TensorUtils.h"
#include "Rules/Explanation.h"
#include "Rules/Rules.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

Batched vmap::getBatched(Value example) {
  if (auto marker = example.getDefiningOp<ExampleOp>())
    return {marker.getBatched(), marker.getAxis()};
  return {example, std::nullopt};
}

Batcher::Batcher(RewriterBase &rewriter, Operation *op, Value batchSize,
                 int64_t staticBatchSize)
    : ImplicitLocOpBuilder(op->getLoc(), op, rewriter.getListener()),
      rewriter(rewriter), op(op), batchSize(batchSize),
      staticBatchSize(staticBatchSize) {}

OpFoldResult Batcher::getBatchSize() {
  if (ShapedType::isDynamic(staticBatchSize))
    return batchSize;
  return getIndexAttr(staticBatchSize);
}

int64_t Batcher::getPreferredAxis(ValueRange examples) {
  auto mapped = llvm::find_if(examples, isMapped);
  return mapped == examples.end() ? 0 : *getBatched(*mapped).axis;
}

/// Returns the scalar that `value` is or is full of, if that is evident.
static Value getUniformValue(ImplicitLocOpBuilder &builder, Value value) {
  if (isScalarType(value.getType()))
    return value;
  Type elementType = getTensorType(value).getElementType();
  if (auto fill = value.getDefiningOp<linalg::FillOp>())
    return fill.value().getType() == elementType ? fill.value() : Value();
  if (auto splat = value.getDefiningOp<tensor::SplatOp>())
    return splat.getInput();
  SplatElementsAttr constant;
  if (elementType.isSignlessIntOrIndexOrFloat() &&
      matchPattern(value, m_Constant(&constant)))
    return arith::ConstantOp::create(builder,
                                     constant.getSplatValue<TypedAttr>());
  return {};
}

Value Batcher::moveTo(Value example, int64_t axis) {
  auto explain = [&](Operation *copy, const Twine &what) {
    StringRef user = op->getName().getStringRef();
    copy->setDiscardableAttr(
        kReasonAttrName,
        getStringAttr(what + (isa<YieldOp>(op) ? Twine(", as out_axes asks")
                                               : ", as '" + user + "' needs")));
  };

  auto [value, from] = getBatched(example);
  if (from) {
    Value moved = moveAxis(*this, value, *from, axis);
    auto copy = moved.getDefiningOp<linalg::TransposeOp>();
    if (copy && moved != value)
      explain(copy, "transposed to move the batch from axis " + Twine(*from) +
                        " to axis " + Twine(axis));
    return moved;
  }

  Sizes sizes = inserting(getSizes(*this, value), axis, getBatchSize());
  if (Value scalar = getUniformValue(*this, value))
    return createFilled(*this, sizes, scalar);
  Value empty = tensor::EmptyOp::create(*this, sizes,
                                        getTensorType(value).getElementType());
  if (value.getDefiningOp<tensor::EmptyOp>())
    return empty;
  Operation *copy = linalg::BroadcastOp::create(*this, value, empty, axis);
  explain(copy, "broadcast a shared value to give each example its own");
  return copy->getResult(0);
}

Value Batcher::alignTo(Value example, int64_t axis) {
  return isMapped(example) ? moveTo(example, axis)
                           : insertUnitAxes(*this, example, axis);
}

Value Batcher::mark(Value batched, int64_t axis, Type exampleType) {
  batched = castTo(*this, batched,
                   getBatchedType(exampleType, axis, staticBatchSize));
  return ExampleOp::create(*this, exampleType, batched, axis, batchSize);
}

ResultRange Batcher::rebuild(ValueRange operands,
                             function_ref<void(Operation *)> update) {
  Operation *batched = op->clone();
  batched->setOperands(operands);
  if (update)
    update(batched);

  SmallVector<Type> types;
  if (succeeded(cast<InferTypeOpInterface>(batched).inferReturnTypes(
          getContext(), getLoc(), operands, batched->getRawDictionaryAttrs(),
          batched->getPropertiesStorage(), batched->getRegions(), types)))
    for (auto [result, type] : llvm::zip_equal(batched->getResults(), types))
      result.setType(type);
  return insert(batched)->getResults();
}

LogicalResult Batcher::replace(ArrayRef<Batched> results) {
  SmallVector<Value> examples;
  for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes()))
    examples.push_back(result.axis ? mark(result.value, *result.axis, type)
                                   : castTo(*this, result.value, type));
  rewriter.replaceOp(op, examples);
  return success();
}

LogicalResult Batcher::replace(ValueRange results, int64_t axis) {
  return replace(llvm::map_to_vector(
      results, [&](Value result) { return Batched{result, axis}; }));
}

LogicalResult Batcher::decline(const Twine &reason) {
  return rewriter.notifyMatchFailure(op, reason);
}

LogicalResult Batcher::refuse(const Twine &message) {
  // The severity tells the driver not to fall back.
  return rewriter.notifyMatchFailure(op, [&](Diagnostic &diagnostic) {
    diagnostic = Diagnostic(getLoc(), DiagnosticSeverity::Error);
    diagnostic << message.str();
  });
}

ExampleOp vmap::findMarker(Operation *op) {
  ExampleOp marker;
  op->walk<WalkOrder::PreOrder>([&](Operation *user) {
    for (Value operand : user->getOperands())
      if ((marker = operand.getDefiningOp<ExampleOp>()))
        return WalkResult::interrupt();
    return WalkResult::advance();
  });
  return marker;
}

namespace {
class RulePattern : public RewritePattern {
public:
  RulePattern(MLIRContext *context, StringRef name, RuleFn rule,
              PatternBenefit benefit)
      : RewritePattern(name, benefit, context), rule(std::move(rule)) {}
  RulePattern(MLIRContext *context, RuleFn rule, PatternBenefit benefit)
      : RewritePattern(MatchAnyOpTypeTag(), benefit, context),
        rule(std::move(rule)) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    ExampleOp marker = findMarker(op);
    if (!marker)
      return failure();
    Batcher batcher(rewriter, op, marker.getBatchSize(),
                    marker.getBatched().getType().getDimSize(marker.getAxis()));
    return rule(op, batcher);
  }

private:
  RuleFn rule;
};
} // namespace

void vmap::addRule(RewritePatternSet &patterns, StringRef name, RuleFn rule,
                   PatternBenefit benefit) {
  MLIRContext *context = patterns.getContext();
  if (name.empty())
    patterns.add<RulePattern>(context, std::move(rule), benefit);
  else
    patterns.add<RulePattern>(context, name, std::move(rule), benefit);
}
