//===- Mark.cpp - Put batch axes on a function ----------------------------===//

#include "IR/BatchTypes.h"
#include "IR/RaggedAxes.h"
#include "Transforms/Maps/Maps.h"
#include "VmapDialect/Transforms/Passes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::vmap {
#define GEN_PASS_DEF_MARKPASS
#include "VmapDialect/Transforms/Passes.h.inc"
} // namespace mlir::vmap

using namespace mlir;
using namespace mlir::vmap;

/// Parses a list such as `0,none...` or `{0, None}`. The default is 0.
static AxesAttr parseAxes(StringRef option, StringRef text, Location loc) {
  StringRef list = text.trim(" {}[]()");
  if (list.empty())
    return AxesAttr::get(loc.getContext(), BatchAxis(0));
  bool repeatsLast = list.consume_back("...");

  SmallVector<BatchAxis> entries;
  for (StringRef entry : llvm::split(list.rtrim(", "), ',')) {
    entry = entry.trim();
    int64_t axis;
    if (entry.equals_insensitive("none")) {
      entries.emplace_back();
    } else if (entry == "ragged") {
      entries.emplace_back(kRaggedAxis);
    } else if (llvm::to_integer(entry, axis, 10) && axis != kRaggedAxis) {
      entries.emplace_back(axis);
    } else {
      emitError(loc) << option << " has '" << entry
                     << "' where an axis or 'none' should be; write it like "
                        "0,-1,none or 0,none... or ragged,none";
      return {};
    }
  }
  return AxesAttr::get(loc.getContext(), entries, repeatsLast);
}

/// Leaves `count` null if the option was not given.
static LogicalResult parseCount(StringRef option, StringRef text,
                                int64_t minimum, Location loc,
                                IntegerAttr &count) {
  if (text.empty())
    return success();
  int64_t value;
  if (!llvm::to_integer(text, value, 10) || value < minimum)
    return emitError(loc) << option << " must be a whole number of at least "
                          << minimum << ", but is '" << text << "'";
  count = Builder(loc.getContext()).getI64IntegerAttr(value);
  return success();
}

/// Returns the function called `name`, or else the only public one or @main.
static func::FuncOp findFunction(ModuleOp module, StringRef name) {
  name.consume_front("@");
  SmallVector<func::FuncOp> all, matches;
  module.walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
    all.push_back(function);
    if (name.empty() ? function.isPublic() : function.getSymName() == name)
      matches.push_back(function);
    return WalkResult::skip();
  });
  if (matches.size() == 1)
    return matches.front();
  // JAX leaves some of its helpers public.
  if (auto main = module.lookupSymbol<func::FuncOp>("main");
      name.empty() && llvm::is_contained(matches, main))
    return main;

  InFlightDiagnostic error = emitError(module.getLoc());
  if (name.empty())
    error << "there are " << matches.size()
          << " public functions, so name the one to batch with the func option";
  else if (matches.empty())
    error << "there is no function @" << name;
  else
    error << "several modules have a function @" << name;
  error << (all.empty() ? "; the module has no functions"
                        : "; the functions are ");
  llvm::interleaveComma(all, error, [&](func::FuncOp function) {
    error << "@" << function.getSymName();
  });
  return {};
}

static void setMarks(Operation *op, const BatchMarks &marks) {
  auto &dialect = *op->getContext()->getLoadedDialect<VmapDialect>();
  auto set = [&](auto helper, auto value) {
    if (value)
      helper.setAttr(op, value);
  };
  set(dialect.getInAxesAttrHelper(), marks.inAxes);
  set(dialect.getOutAxesAttrHelper(), marks.outAxes);
  set(dialect.getAxisSizeAttrHelper(), marks.axisSize);
  set(dialect.getAxisNameAttrHelper(), marks.axisName);
  set(dialect.getChunkSizeAttrHelper(), marks.chunkSize);
  set(dialect.getMemoryLimitAttrHelper(), marks.memoryLimit);
}

namespace {
struct MarkPass : vmap::impl::MarkPassBase<MarkPass> {
  using Base::Base;

  FailureOr<BatchMarks> parseMarks(Location loc) {
    BatchMarks marks;
    if (!(marks.inAxes = parseAxes("in-axes", inAxes, loc)) ||
        !(marks.outAxes = parseAxes("out-axes", outAxes, loc)) ||
        failed(parseCount("axis-size", axisSize, 0, loc, marks.axisSize)) ||
        failed(parseCount("chunk-size", chunkSize, 1, loc, marks.chunkSize)) ||
        failed(
            parseCount("memory-limit", memoryLimit, 1, loc, marks.memoryLimit)))
      return failure();
    if (!axisName.empty())
      marks.axisName = StringAttr::get(&getContext(), axisName);
    return marks;
  }

  /// Changes nothing unless it succeeds.
  LogicalResult mark() {
    func::FuncOp function = findFunction(getOperation(), func);
    if (!function)
      return failure();
    FailureOr<BatchMarks> marks = parseMarks(function.getLoc());
    if (failed(marks))
      return failure();

    std::optional<BatchMarks> inner = BatchMarks::get(function);
    FailureOr<FunctionType> type = function.getFunctionType();
    if (inner)
      type = getBatchedSignature(function, *type, *inner);
    if (failed(type) || failed(getBatchedSignature(function, *type, *marks)))
      return failure();

    if (!newName.empty()) {
      if (Operation *taken =
              SymbolTable::lookupSymbolIn(function->getParentOp(), newName))
        return emitError(taken->getLoc())
               << "cannot call the copy @" << newName << ": that name is taken";
      OpBuilder builder(function->getBlock(), ++function->getIterator());
      function = cast<func::FuncOp>(builder.clone(*function));
      function.setSymName(newName);
      function.setPublic();
    }
    if (inner && failed(materializeMap(function)))
      return failure();
    setMarks(function, *marks);
    return success();
  }

  void runOnOperation() override {
    if (failed(mark()))
      signalPassFailure();
  }
};
} // namespace
