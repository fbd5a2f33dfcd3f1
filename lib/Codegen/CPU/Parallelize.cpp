//===- Parallelize.cpp - Give the iterations of scf.forall to threads -----===//
//
//   scf.forall (%i) in (%n) { use(%x, %i) }
//     ->  llvm.call @vmapParallelFor(%n, %grain, @task, &{%x})
//
// The runtime starts the threads itself, rather than the `omp` dialect, so
// that a failed assertion in one of them can end the call and not the process.
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/Grain.h"
#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Loops.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "IR/Scalar.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_PARALLELIZEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns whether `root` prints, or calls code that we cannot see.
static bool talksToOutside(Operation *root, SymbolTable &symbols,
                           DenseSet<Operation *> &visited) {
  auto visit = [&](Operation *op) {
    if (auto call = dyn_cast<func::CallOp>(op)) {
      auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
      return !callee || callee.isDeclaration() ||
             (visited.insert(callee).second &&
              talksToOutside(callee, symbols, visited));
    }
    if (auto call = dyn_cast<LLVM::CallOp>(op))
      return !call.getCallee().value_or("").starts_with(kRuntimePrefix);
    return isa<vector::PrintOp, func::CallIndirectOp>(op);
  };
  return root
      ->walk([&](Operation *op) { return WalkResult(failure(visit(op))); })
      .wasInterrupted();
}

/// Moves the body of a loop into `task`, as a loop over a range of iterations.
static void buildTaskLoop(LLVM::LLVMFuncOp task, IterationSpace &space) {
  ImplicitLocOpBuilder builder(task.getLoc(), task.getContext());
  Block *entry = task.addEntryBlock(builder);
  builder.setInsertionPointToStart(entry);
  Type index = builder.getIndexType();
  Value begin =
      arith::IndexCastOp::create(builder, index, entry->getArgument(1));
  Value end = arith::IndexCastOp::create(builder, index, entry->getArgument(2));
  auto range = scf::ForOp::create(builder, begin, end,
                                  arith::ConstantIndexOp::create(builder, 1));
  LLVM::ReturnOp::create(builder, ValueRange());

  builder.setInsertionPointToStart(range.getBody());
  space.moveBody(builder, range.getInductionVar());
}

/// Passes what `task` uses from outside through a struct, and returns the
/// address of that.
static Value buildClosure(ImplicitLocOpBuilder &builder,
                          LLVM::LLVMFuncOp task) {
  SetVector<Value> captures;
  task.walk([&](Operation *op) {
    for (Value operand : op->getOperands())
      if (!task.getBody().isAncestor(operand.getParentRegion()))
        captures.insert(operand);
  });
  auto inside =
      ImplicitLocOpBuilder::atBlockBegin(builder.getLoc(), &task.front());
  captures.remove_if([&](Value value) {
    Value own;
    // The structs that calls of the runtime take must not be shared.
    if (auto variable = value.getDefiningOp<LLVM::AllocaOp>())
      own = buildVariable(inside, variable.getElemType());
    else if (matchPattern(value, m_Constant()))
      own = inside.clone(*value.getDefiningOp())->getResult(0);
    else
      return false;
    replaceAllUsesInRegionWith(value, own, task.getBody());
    return true;
  });

  LLVMTypeConverter converter(builder.getContext());
  SmallVector<Value> fields = llvm::map_to_vector(captures, [&](Value value) {
    return buildCast(builder, value, converter.convertType(value.getType()));
  });
  Type pointer = task.getArgument(0).getType();
  Type closure = LLVM::LLVMStructType::getLiteral(
      builder.getContext(), llvm::to_vector(TypeRange(ValueRange(fields))));
  for (auto [position, value] : llvm::enumerate(captures)) {
    Value address =
        LLVM::GEPOp::create(inside, pointer, closure, task.getArgument(0),
                            ArrayRef<LLVM::GEPArg>{0, int32_t(position)});
    Value field =
        LLVM::LoadOp::create(inside, fields[position].getType(), address);
    replaceAllUsesInRegionWith(value, buildCast(inside, field, value.getType()),
                               task.getBody());
  }
  return buildStruct(builder, fields);
}

static void outline(scf::ForallOp loop, SymbolTable &symbols,
                    OpFoldResult grain) {
  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  IterationSpace space(builder, loop);

  Type pointer = builder.getType<LLVM::LLVMPointerType>();
  Type i64 = builder.getI64Type();
  OpBuilder detached(builder.getContext());
  auto task = LLVM::LLVMFuncOp::create(
      detached, loop.getLoc(), "vmap.task",
      LLVM::LLVMFunctionType::get(builder.getType<LLVM::LLVMVoidType>(),
                                  {pointer, i64, i64}));
  task.setPrivate();
  task.setNoInline(true);
  for (StringRef name : {LLVM::LLVMDialect::getNoAliasAttrName(),
                         LLVM::LLVMDialect::getReadonlyAttrName()})
    task.setArgAttr(0, name, builder.getUnitAttr());
  symbols.insert(task);
  buildTaskLoop(task, space);

  Value count = buildI64(builder, space.getCount());
  Value closure = buildClosure(builder, task);
  if (isa<Value>(space.getCount())) {
    // An op on short rows may come here for each example.
    auto branch =
        scf::IfOp::create(builder, (Scalar(builder, count) <= 1).getValue(),
                          /*withElseRegion=*/true);
    builder.setInsertionPointToStart(branch.thenBlock());
    LLVM::CallOp::create(
        builder, task,
        ValueRange{closure, buildI64(builder, builder.getIndexAttr(0)), count});
    builder.setInsertionPointToStart(branch.elseBlock());
  }
  callRuntime(builder, symbols, "vmapParallelFor",
              {count, buildI64(builder, grain),
               LLVM::AddressOfOp::create(builder, task), closure});
  loop.erase();
}

static void lowerThreadCount(ThreadCountOp op, SymbolTable &symbols) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Value count = callRuntime(builder, symbols, "vmapCountThreads", {},
                            builder.getI64Type())
                    .getResult();
  IRRewriter(op).replaceOpWithNewOp<arith::IndexCastOp>(op, op.getType(),
                                                        count);
}

namespace {
struct Parallelize : vmap::codegen::impl::ParallelizePassBase<Parallelize> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    SmallVector<std::pair<scf::ForallOp, OpFoldResult>> loops;
    getOperation().walk([&](scf::ForallOp loop) {
      DenseSet<Operation *> visited;
      if (!loop.getOutputs().empty() || talksToOutside(loop, symbols, visited))
        return;
      OpFoldResult grain = buildGrain(loop);
      std::optional<int64_t> least = getConstantIntValue(grain);
      if (!least || !getConstantIntValues(loop.getMixedUpperBound()) ||
          cost::estimateRounds(loop) >= 2.0 * *least)
        loops.emplace_back(loop, grain);
    });
    getOperation().walk(
        [&](ThreadCountOp op) { lowerThreadCount(op, symbols); });
    for (auto [loop, grain] : llvm::reverse(loops))
      outline(loop, symbols, grain);
  }
};
} // namespace
