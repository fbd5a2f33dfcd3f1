//===- MaterializeMaps.cpp - From batch attributes to maps ----------------===//

#include "Analysis/MappedAnalysis.h"
#include "IR/BatchTypes.h"
#include "IR/RaggedAxes.h"
#include "Transforms/Maps/Exchanges.h"
#include "Transforms/Maps/Inline.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Ragged.h"
#include "VmapDialect/IR/Primitive.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::vmap;

static MapOp buildMap(OpBuilder &builder, Location loc, TypeRange resultTypes,
                      ValueRange inputs, const BatchMarks &marks) {
  return MapOp::create(builder, loc, resultTypes, inputs, marks.inAxes,
                       marks.outAxes, marks.axisSize, marks.axisName,
                       marks.chunkSize, marks.memoryLimit);
}

static LogicalResult verifyChunking(const BatchMarks &marks,
                                    EmitErrorFn emitError) {
  if (marks.chunkSize && marks.memoryLimit)
    return emitError() << "takes a chunk size or a memory limit, not both";
  return success();
}

FailureOr<FunctionType> vmap::getBatchedSignature(func::FuncOp function,
                                                  FunctionType exampleType,
                                                  const BatchMarks &marks) {
  auto emitError = [&] {
    return mlir::emitError(function.getLoc())
           << "function @" << function.getSymName() << " ";
  };
  if (function.isExternal())
    return emitError() << "has no body to batch";
  SmallVector<Type> inputs(exampleType.getInputs());
  SmallVector<Type> results(exampleType.getResults());
  FailureOr<SmallVector<BatchAxis>> inAxes =
      resolveAxesOfExamples(marks.inAxes, inputs, "argument", emitError);
  if (failed(inAxes))
    return failure();
  FailureOr<SmallVector<BatchAxis>> outAxes =
      resolveAxesOfExamples(marks.outAxes, results, "result", emitError);
  if (failed(outAxes))
    return failure();

  int64_t size = marks.getAxisSize().value_or(ShapedType::kDynamic);
  auto addAxes = [&](MutableArrayRef<Type> types, ArrayRef<BatchAxis> axes) {
    for (auto [type, axis] : llvm::zip(types, axes))
      if (axis)
        type = getBatchedType(type, *axis, size);
  };
  addAxes(inputs, *inAxes);
  addAxes(results, *outAxes);
  if (failed(
          resolveBatchSize(inputs, *inAxes, marks.getAxisSize(), emitError)) ||
      failed(verifyChunking(marks, emitError)))
    return failure();

  auto addOffsets = [&](SmallVector<Type> &types, AxesAttr axes) {
    for (size_t position : llvm::reverse(llvm::seq(types.size()))) {
      if (!isRagged(axes, position))
        continue;
      types[position] =
          getExampleType(cast<RankedTensorType>(types[position]), 0);
      types.insert(types.begin() + position + 1,
                   getOffsetsType(function.getContext(), size));
    }
  };
  addOffsets(inputs, marks.inAxes);
  addOffsets(results, marks.outAxes);
  return FunctionType::get(function.getContext(), inputs, results);
}

/// Points the callers of `function` to a private copy that has no marks.
static void keepExampleCopy(func::FuncOp function) {
  Operation *parent = function->getParentOp();
  // A function that names this one in vmap.batched_by means the batched form.
  auto getCallers = [&] {
    llvm::SetVector<Operation *> callers;
    if (auto uses = SymbolTable::getSymbolUses(function, parent))
      for (const SymbolTable::SymbolUse &use : *uses)
        if (!isa<func::FuncOp>(use.getUser()))
          callers.insert(use.getUser());
    return callers;
  };
  if (getCallers().empty())
    return;

  func::FuncOp copy = function.clone();
  BatchMarks::removeFrom(copy);
  copy.setPrivate();
  copy.setSymName((function.getSymName() + "_example").str());
  StringAttr name = SymbolTable(parent).insert(copy, function->getIterator());

  AttrTypeReplacer replacer;
  replacer.addReplacement([&](FlatSymbolRefAttr symbol) {
    return symbol.getAttr() == function.getSymNameAttr()
               ? FlatSymbolRefAttr::get(name)
               : symbol;
  });
  for (Operation *caller : getCallers())
    replacer.replaceElementsIn(caller);
}

/// Takes the attributes of each argument or result, and gives offsets none.
static ArrayAttr skipOffsets(ArrayAttr attributes, AxesAttr axes) {
  SmallVector<Attribute> spread;
  for (auto [position, own] : llvm::enumerate(attributes)) {
    spread.push_back(own);
    if (isRagged(axes, position))
      spread.push_back(DictionaryAttr::get(axes.getContext()));
  }
  return ArrayAttr::get(axes.getContext(), spread);
}

LogicalResult vmap::materializeMap(func::FuncOp function) {
  BatchMarks marks = *BatchMarks::get(function);
  FailureOr<FunctionType> type =
      getBatchedSignature(function, function.getFunctionType(), marks);
  if (failed(type))
    return failure();
  keepExampleCopy(function);
  BatchMarks::removeFrom(function);
  function->removeDiscardableAttr(
      VmapDialect::BatchedByAttrHelper::getNameStr());

  Region example;
  makeSingleBlock(function.getBody(), function.getResultTypes(),
                  function.getLoc());
  example.takeBody(function.getBody());
  function.setFunctionType(*type);
  if (ArrayAttr attributes = function.getArgAttrsAttr())
    function.setArgAttrsAttr(skipOffsets(attributes, marks.inAxes));
  if (ArrayAttr attributes = function.getResAttrsAttr())
    function.setResAttrsAttr(skipOffsets(attributes, marks.outAxes));

  IRRewriter rewriter(function.getContext());
  SmallVector<Location> places;
  for (BlockArgument argument : example.getArguments())
    places.append(1 + isRagged(marks.inAxes, argument.getArgNumber()),
                  argument.getLoc());
  Block *entry =
      rewriter.createBlock(&function.getBody(), {}, type->getInputs(), places);
  MapOp map = buildMap(rewriter, function.getLoc(), type->getResults(),
                       entry->getArguments(), marks);
  map.getRegion().takeBody(example);
  Operation *exit = &map.getBody()->back();
  func::ReturnOp::create(rewriter, exit->getLoc(), map.getResults());
  rewriter.setInsertionPoint(exit);
  rewriter.replaceOpWithNewOp<YieldOp>(exit, exit->getOperands());
  return success();
}

/// %y = vmap.relu %x {vmap.in_axes = ...}
///   => %y = vmap.map(%x) { ^bb0(%one): vmap.yield (vmap.relu %one) }
static LogicalResult materializePrimitive(Operation *op) {
  BatchMarks marks = *BatchMarks::get(op);
  if (failed(verifyChunking(marks, [&] { return op->emitOpError(); })))
    return failure();
  IRRewriter rewriter(op);
  MapOp map = buildMap(rewriter, op->getLoc(), op->getResultTypes(),
                       op->getOperands(), marks);
  op->replaceAllUsesWith(map);
  BatchMarks::removeFrom(op);

  auto dropAxis = [](Value value, BatchAxis axis) -> Type {
    auto type = cast<RankedTensorType>(value.getType());
    return axis ? getExampleType(type, *axis) : type;
  };
  Block *body = rewriter.createBlock(&map.getRegion());
  for (OpOperand &operand : op->getOpOperands())
    operand.set(body->addArgument(
        dropAxis(operand.get(), map.getInAxis(operand.getOperandNumber())),
        operand.get().getLoc()));
  for (OpResult result : op->getResults())
    result.setType(dropAxis(result, map.getOutAxis(result.getResultNumber())));
  op->moveBefore(body, body->end());
  YieldOp::create(rewriter, op->getLoc(), op->getResults());
  return success();
}

static bool isUnownedBatchOp(Operation *op) {
  return isBatchOp(op) && !getOwningMap(op);
}

/// Returns the functions that speak of a batch which only a caller can have.
static llvm::SetVector<Operation *> findBatchHelpers(ModuleOp module,
                                                     CalleeCache &callees) {
  llvm::SetVector<Operation *> helpers;
  DenseMap<Operation *, SmallVector<Operation *>> callers;
  module.walk([&](func::FuncOp function) {
    function.walk([&](Operation *op) {
      if (isUnownedBatchOp(op))
        helpers.insert(function);
      else if (auto call = dyn_cast<func::CallOp>(op))
        callers[callees.getCallee(call)].push_back(function);
    });
  });
  for (size_t next = 0; next < helpers.size(); ++next)
    helpers.insert_range(callers.lookup(helpers[next]));
  return helpers;
}

static LogicalResult inlineBatchHelpers(ModuleOp module) {
  CalleeCache callees;
  llvm::SetVector<Operation *> helpers = findBatchHelpers(module, callees);
  if (helpers.empty())
    return success();

  IRRewriter rewriter(module.getContext());
  llvm::SetVector<Operation *> inlined;
  for (SmallVector<func::CallOp> calls;; calls.clear()) {
    module.walk([&](func::CallOp call) {
      if (call->getParentOfType<MapOp>() &&
          helpers.contains(callees.getCallee(call)))
        calls.push_back(call);
    });
    if (calls.empty())
      break;
    for (func::CallOp call : calls) {
      func::FuncOp callee = callees.getCallee(call);
      if (callees.isRecursive(callee))
        return emitError(call.getLoc())
               << "the recursive function @" << callee.getSymName()
               << " cannot use the batch of its caller; pass it the index, "
                  "size or reduction as an argument";
      inlineCall(rewriter, call, callee);
      inlined.insert(callee);
    }
  }

  WalkResult misnamed = module.walk([&](Operation *op) {
    if (!isUnownedBatchOp(op) || !op->getParentOfType<MapOp>() ||
        inlined.contains(op->getParentOfType<func::FuncOp>()))
      return WalkResult::advance();
    emitError(op->getLoc())
        << "no map around this op has the axis name " << getAxisName(op);
    return WalkResult::interrupt();
  });

  // On its own a helper means nothing, and could not be compiled.
  while (inlined.remove_if([&](Operation *helper) {
    bool isDead =
        cast<func::FuncOp>(helper).isPrivate() &&
        SymbolTable::symbolKnownUseEmpty(helper, helper->getParentOp());
    if (isDead)
      helper->erase();
    return isDead;
  })) {
  }
  return failure(misnamed.wasInterrupted());
}

static void moveScheduleToMaps(func::FuncOp function) {
  auto schedule =
      cast_if_present<ScheduleAttr>(function->removeAttr(kScheduleAttrName));
  if (!schedule)
    return;
  function.walk<WalkOrder::PreOrder>([&](MapOp map) {
    if (!getSchedule(map))
      setSchedule(map, schedule);
    return WalkResult::skip();
  });
}

LogicalResult vmap::materializeMaps(ModuleOp module) {
  SmallVector<Operation *> marked;
  module.walk([&](Operation *op) {
    if (isa<func::FuncOp, PrimitiveOpInterface>(op) && BatchMarks::get(op))
      marked.push_back(op);
  });
  // The walk has put a function's primitives before it, so its copy gets maps.
  for (Operation *op : marked) {
    auto function = dyn_cast<func::FuncOp>(op);
    if (failed(function ? materializeMap(function) : materializePrimitive(op)))
      return failure();
  }
  module.walk(moveScheduleToMaps);
  return success(succeeded(checkLimits(module)) &&
                 succeeded(inlineBatchHelpers(module)));
}

LogicalResult vmap::prepareMaps(ModuleOp module) {
  if (failed(materializeMaps(module)) || failed(expandExchanges(module)) ||
      failed(lowerRaggedMaps(module)) ||
      module.walk([](MapOp map) { return WalkResult(checkMap(map)); })
          .wasInterrupted())
    return failure();
  return chunkMaps(module);
}
