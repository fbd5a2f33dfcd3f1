//===- Dialect.cpp - The vmap dialect -------------------------------------===//

#include "VmapDialect/IR/Dialect.h"

#include "IR/BatchChecks.h"
#include "IR/BatchTypes.h"
#include "IR/Bytecode.h"
#include "IR/Groups.h"
#include "IR/RaggedAxes.h"
#include "IR/ScheduleMarks.h"
#include "VmapDialect/IR/ExchangeOps.h"
#include "VmapDialect/IR/Primitive.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;
using namespace mlir::vmap;

#include "VmapDialect/IR/Dialect.cpp.inc"

namespace {
struct VmapInlinerInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  /// In a marked function, an op that speaks of the batch would lose its map.
  bool isLegalToInline(Operation *op, Region *, bool, IRMapping &) const final {
    if (!isa<AllGatherOp, AllToAllOp, AxisIndexOp, AxisSizeOp, BatchReduceOp,
             OwnRowOp, ReceiveOp, ReduceScatterOp>(op))
      return true;
    auto function = op->getParentOfType<func::FuncOp>();
    return !function || !BatchMarks::get(function);
  }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final {
    return true;
  }
};
} // namespace

void VmapDialect::initialize() {
  registerAttributes();
  registerExchangeOps(*this);
  registerMapOps(*this);
  addOperations<KernelCallOp, ThreadCountOp>();
#define VMAP_REGISTER(Name) register##Name##Ops(*this);
  VMAP_FOR_EACH_GROUP(VMAP_REGISTER)
#undef VMAP_REGISTER
  addInterfaces<VmapBytecodeInterface, VmapInlinerInterface>();
}

static LogicalResult verifyCount(Operation *op, NamedAttribute attribute,
                                 int64_t minimum) {
  auto count = dyn_cast<IntegerAttr>(attribute.getValue());
  if (count && count.getType().isSignlessInteger(64) &&
      count.getInt() >= minimum)
    return success();
  return op->emitError() << attribute.getName().getValue()
                         << " must be an i64 of at least " << minimum
                         << ", but is " << attribute.getValue();
}

template <typename AttrT>
static LogicalResult verifyKind(Operation *op, NamedAttribute attribute,
                                StringRef example) {
  if (isa<AttrT>(attribute.getValue()))
    return success();
  return op->emitError() << attribute.getName().getValue()
                         << " must be written like " << example << ", but is "
                         << attribute.getValue();
}

static LogicalResult verifyValue(Operation *op, NamedAttribute attribute) {
  StringRef name = attribute.getName().getValue();
  if (name == VmapDialect::InAxesAttrHelper::getNameStr() ||
      name == VmapDialect::OutAxesAttrHelper::getNameStr())
    return verifyKind<AxesAttr>(op, attribute, "#vmap.axes<0, none>");
  if (name == VmapDialect::AxisSizeAttrHelper::getNameStr())
    return verifyCount(op, attribute, 0);
  if (name == VmapDialect::ChunkSizeAttrHelper::getNameStr() ||
      name == VmapDialect::MemoryLimitAttrHelper::getNameStr())
    return verifyCount(op, attribute, 1);
  if (name == VmapDialect::AxisNameAttrHelper::getNameStr())
    return verifyKind<StringAttr>(op, attribute, "\"batch\"");
  if (name == VmapDialect::BatchedByAttrHelper::getNameStr())
    return verifyKind<FlatSymbolRefAttr>(op, attribute, "@batched_function");
  return op->emitError()
         << "unknown attribute '" << name
         << "'; the vmap dialect has in_axes, out_axes, axis_size, axis_name, "
            "chunk_size, memory_limit, batched_by and schedule";
}

static LogicalResult verifyMarkedFunction(func::FuncOp function,
                                          const BatchMarks &marks) {
  auto emitError = [&] {
    return mlir::emitError(function.getLoc())
           << "function @" << function.getSymName() << " ";
  };
  if (function.isExternal())
    return emitError() << "has no body to batch";
  FailureOr<SmallVector<BatchAxis>> inAxes = resolveAxesOfExamples(
      marks.inAxes, function.getArgumentTypes(), "argument", emitError);
  if (failed(inAxes) ||
      failed(resolveAxesOfExamples(marks.outAxes, function.getResultTypes(),
                                   "result", emitError)))
    return failure();

  SmallVector<Type> batched;
  for (auto [type, axis] : llvm::zip(function.getArgumentTypes(), *inAxes))
    batched.push_back(axis ? getBatchedType(type, *axis, ShapedType::kDynamic)
                           : type);
  return resolveBatchSize(batched, *inAxes, marks.getAxisSize(), emitError);
}

LogicalResult VmapDialect::verifyOperationAttribute(Operation *op,
                                                    NamedAttribute attribute) {
  if (std::optional<LogicalResult> mark = verifyScheduleMark(op, attribute))
    return *mark;
  if (failed(verifyValue(op, attribute)))
    return failure();

  auto function = dyn_cast<func::FuncOp>(op);
  if (attribute.getName() == getBatchedByAttrHelper().getName()) {
    if (!function)
      return op->emitOpError("cannot carry vmap.batched_by, which belongs on a "
                             "func.func");
    return success();
  }
  if (function) {
    // Dialect attributes are verified before the op itself.
    std::optional<BatchMarks> marks = BatchMarks::get(op);
    if (!function.getFunctionTypeAttr() || !function.getSymNameAttr() ||
        (marks->axisSize && !marks->axisSize.getType().isSignlessInteger(64)))
      return success();
    return verifyMarkedFunction(function, *marks);
  }
  if (isa<PrimitiveOpInterface>(op)) {
    auto axes = dyn_cast<AxesAttr>(attribute.getValue());
    if (axes && hasRaggedAxis(axes))
      return op->emitOpError("has no place for the offsets of a ragged batch; "
                             "put it in a vmap.map, or mark its function");
    return success();
  }
  return op->emitOpError() << "cannot carry " << attribute.getName().getValue()
                           << ", which belongs on a function or a vmap "
                              "primitive; put the op in a vmap.map instead";
}
