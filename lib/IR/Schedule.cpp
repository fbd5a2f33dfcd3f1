//===- Schedule.cpp - How the pipelines run a map -------------------------===//

#include "VmapDialect/IR/Schedule.h"

#include "IR/ScheduleMarks.h"
#include "VmapDialect/IR/MapOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::vmap;

#include "VmapDialect/IR/ScheduleEnums.cpp.inc"

#define GET_OP_CLASSES
#include "VmapDialect/IR/Schedule.cpp.inc"

static constexpr int64_t kMaxLanes = 1024, kMaxPatience = 1 << 24;

LogicalResult ScheduleAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                   StrategyKind strategy, int64_t size,
                                   int64_t width, int64_t small, int64_t unroll,
                                   int64_t large, bool fuse,
                                   DenseI64ArrayAttr stagedInputs,
                                   DenseI64ArrayAttr stagedResults,
                                   int64_t patience, int64_t blocks,
                                   int64_t grain, int64_t few, int64_t tiny) {
  bool isLanes = strategy == StrategyKind::Lanes;
  bool isScalar = isLanes || strategy == StrategyKind::Threads;
  bool isCut = strategy != StrategyKind::Whole;
  bool hasBlocks =
      strategy == StrategyKind::Examples || strategy == StrategyKind::Chunks;
  // The limits keep sizes from overflowing, and unrolling from taking for ever.
  struct Parameter {
    StringRef name;
    int64_t value;
    bool isTaken;
    int64_t limit;
  };
  for (auto [name, value, isTaken, limit] : {
           Parameter{"size", size, isCut, 1 << 24},
           Parameter{"width", width, isLanes, kMaxLanes},
           Parameter{"small", small, isScalar, 1 << 12},
           Parameter{"unroll", unroll, isScalar, 1 << 16},
           Parameter{"large", large, isLanes, 1 << 24},
           Parameter{"fuse", fuse, isLanes, 1},
           Parameter{"staged_inputs", bool(stagedInputs), isLanes, 1},
           Parameter{"staged_results", bool(stagedResults), isLanes, 1},
           Parameter{"patience", patience, isLanes, kMaxPatience},
           Parameter{"blocks", blocks, hasBlocks, 1 << 24},
           Parameter{"grain", grain, hasBlocks || isLanes, 1 << 24},
           Parameter{"few", few, isLanes || strategy == StrategyKind::Chunks,
                     1 << 24},
           Parameter{"tiny", tiny, strategy == StrategyKind::Examples, 1 << 24},
       }) {
    if (value != 0 && !isTaken)
      return emitError() << "the strategy '" << stringifyEnum(strategy)
                         << "' has no parameter '" << name << "'";
    if (value < 0 || value > limit)
      return emitError() << "'" << name << "' must be from 1 to " << limit
                         << ", but is " << value;
  }
  if (width != 0 && (!llvm::isPowerOf2_64(width) || size % width != 0))
    return emitError() << "'width' must be a power of two that divides 'size'";
  if ((small || unroll || large || fuse || stagedInputs || stagedResults) &&
      !(size && small && unroll && (width || !isLanes)))
    return emitError() << "a schedule that says how to make scalar code also "
                          "needs 'size', 'small', 'unroll' and, for lanes, "
                          "'width'";
  return success();
}

std::optional<LogicalResult>
vmap::verifyScheduleMark(Operation *op, NamedAttribute attribute) {
  StringRef name = attribute.getName().getValue();
  Attribute value = attribute.getValue();
  auto require = [&](bool holds, StringRef form) -> LogicalResult {
    if (holds)
      return success();
    return op->emitError() << name << " has to be " << form;
  };

  if (name == kScheduleAttrName)
    return require(isa<ScheduleAttr>(value) && isa<MapOp, func::FuncOp>(op),
                   "a #vmap.schedule on a vmap.map or a function");
  if (name == kLanesAttrName) {
    auto lanes = dyn_cast<IntegerAttr>(value);
    return require(lanes && lanes.getValue().isPowerOf2() &&
                       lanes.getValue().ule(kMaxLanes) && isa<scf::ForOp>(op) &&
                       op->getNumOperands() >= 3 &&
                       op->getOperand(2).getType().isIndex() &&
                       isOneInteger(op->getOperand(2)),
                   "a power of two up to 1024, on an scf.for that counts "
                   "indices by 1");
  }
  if (name == kPatienceAttrName) {
    auto rounds = dyn_cast<IntegerAttr>(value);
    return require(rounds && rounds.getValue().ule(kMaxPatience) &&
                       op->hasAttr(kLanesAttrName),
                   "a number of rounds, beside vmap.lanes");
  }
  if (name == kScratchAttrName) {
    auto type = isa<memref::AllocOp>(op) && op->getNumResults() == 1
                    ? dyn_cast<MemRefType>(op->getResult(0).getType())
                    : nullptr;
    return require(isa<UnitAttr>(value) && type && type.hasStaticShape() &&
                       type.getRank() > 0 && type.getLayout().isIdentity(),
                   "a unit on a memref.alloc of a static, dense array");
  }
  if (name == kTunedAttrName)
    return require(isa<UnitAttr>(value) && isa<linalg::LinalgOp>(op),
                   "a unit on a structured op");
  return std::nullopt;
}
