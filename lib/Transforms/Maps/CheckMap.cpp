//===- CheckMap.cpp - Maps that have no meaning ---------------------------===//

#include "Analysis/Collectives.h"
#include "Analysis/MappedAnalysis.h"
#include "Transforms/Maps/Maps.h"

using namespace mlir;
using namespace mlir::vmap;

/// Says which input of `map` the mapped `value` depends on.
static void noteSource(InFlightDiagnostic &error,
                       const MappedAnalysis &analysis, Value value) {
  Value source = analysis.getMappedSource(value);
  if (auto dim = source.getDefiningOp<tensor::DimOp>()) {
    error.attachNote(analysis.getRaggedSource(dim.getSource())->getLoc())
        << "it depends on a size that can differ between examples from here on";
    return;
  }
  Diagnostic &note = error.attachNote(source.getLoc()) << "it depends on ";
  if (Operation *op = source.getDefiningOp())
    note << "this '" << op->getName() << "', which each example runs itself";
  else
    note << "argument #" << cast<BlockArgument>(source).getArgNumber()
         << ", which is mapped";
}

static InFlightDiagnostic emitRaggedError(const MappedAnalysis &analysis,
                                          Value value) {
  Operation *cause = analysis.getRaggedSource(value);
  return emitError(cause->getLoc())
         << "'" << cause->getName()
         << "' gives each example a size of its own, so ";
}

static LogicalResult checkResult(MapOp map, const MappedAnalysis &analysis,
                                 unsigned position) {
  Value value = map.getYieldedValues()[position];
  Location exit = map.getBody()->getTerminator()->getLoc();
  if (!map.getOutAxis(position) && analysis.isMapped(value)) {
    InFlightDiagnostic error =
        emitError(exit) << "result #" << position
                        << " has the out axis 'none', but can differ between "
                           "examples; give it an axis, or combine the examples "
                           "with vmap.batch_reduce";
    noteSource(error, analysis, value);
    return error;
  }
  if (!analysis.isCertainlyRagged(value))
    return success();
  bool takesCapacity = llvm::is_contained(
      analysis.getRaggedSource(value)->getName().getAttributeNames(),
      "capacity");
  InFlightDiagnostic error =
      emitRaggedError(analysis, value)
      << "result #" << position << " cannot be stacked; "
      << (takesCapacity ? "give the op a 'capacity'"
                        : "pad it to a common size, or reduce it");
  error.attachNote(exit) << "it is returned here";
  return error;
}

static LogicalResult checkCollective(MapOp map, const MappedAnalysis &analysis,
                                     Operation *op) {
  StringRef noun = isa<BatchReduceOp>(op) ? "batch reduction" : "exchange";
  for (Operation *parent = op->getParentOp(); parent != map;
       parent = parent->getParentOp()) {
    auto wrapper = dyn_cast<scf::ExecuteRegionOp>(parent);
    if (!isa<scf::IfOp, scf::IndexSwitchOp, scf::ForOp, scf::WhileOp,
             scf::ForallOp, MapOp>(parent) &&
        !(wrapper && wrapper.getRegion().hasOneBlock()))
      return emitError(op->getLoc())
             << "the examples cannot wait for each other inside '"
             << parent->getName() << "'; move the " << noun << " out of it";
    if (!analysis.hasMappedControl(parent))
      continue;
    InFlightDiagnostic error =
        emitError(op->getLoc())
        << "only some examples may reach this " << noun
        << "; move it out, and let the others contribute a neutral value";
    error.attachNote(parent->getLoc())
        << "the examples can take different paths through this '"
        << parent->getName() << "'";
    return error;
  }
  if (!analysis.isCertainlyRagged(op->getOperand(0)))
    return success();
  InFlightDiagnostic error =
      emitRaggedError(analysis, op->getOperand(0))
      << "the examples cannot be combined; pad them to a common size";
  error.attachNote(op->getLoc()) << "they are combined here";
  return error;
}

LogicalResult vmap::checkMap(MapOp map) {
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  if (Operation *write = analysis.getMappedWrite())
    return emitError(write->getLoc())
           << "'" << write->getName()
           << "' writes what differs between examples to memory that they "
              "share; return the value as a result instead";

  for (Operation *op : findCollectives(map))
    if (failed(checkCollective(map, analysis, op)))
      return failure();
  for (unsigned position : llvm::seq(map.getNumResults()))
    if (failed(checkResult(map, analysis, position)))
      return failure();
  return success();
}
