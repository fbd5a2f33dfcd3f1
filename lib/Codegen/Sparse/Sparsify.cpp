//===- Sparsify.cpp - From sparse tensors to loops on their arrays --------===//
//
//   linalg.matvec ins(%csr, %x) outs(%y)
//     ->  %m = memref.alloc;  copy %y to %m;  LOOPS;  to_tensor %m
//
// Upstream's passes do the work, in the form that needs no runtime library.
// They write in place, and count on a bufferization that has made the copies
// first. Ours comes later, so each op gets buffers of its own here.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Legalize/Legalize.h"
#include "Codegen/Passes.h"
#include "Codegen/Sparse/Sparse.h"
#include "IR/TensorUtils.h"
#include "Transforms/Maps/Inline.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensorType.h"
#include "mlir/Dialect/SparseTensor/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_SPARSIFYPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::bufferization;
using namespace mlir::sparse_tensor;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static bool touchesSparse(Operation *op) {
  return hasAnySparseOperandOrResult(op) ||
         isa_and_present<SparseTensorDialect>(op->getDialect());
}

static SmallVector<Operation *> findSparseOps(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (touchesSparse(op))
      ops.push_back(op);
  });
  return ops;
}

//===----------------------------------------------------------------------===//
// Before the sparsifier
//===----------------------------------------------------------------------===//

/// linalg.generic ins(%unordered)  ->  linalg.generic ins(convert %unordered)
///
/// The sparsifier merges coordinates as if they were ordered. Nothing has
/// checked these for repeats either, so the last level has to allow them.
static void orderInput(OpOperand &input) {
  if (!isSparse(input.get()) || getSparseTensorType(input.get()).isAllOrdered())
    return;
  SparseTensorType type = getSparseTensorType(input.get());
  SmallVector<LevelType> levels;
  for (LevelType level : type.getLvlTypes())
    levels.push_back(*buildLevelType(
        level.getLvlFmt(), /*ordered=*/true,
        isUniqueLT(level) &&
            (isDenseLT(level) || levels.size() + 1 < type.getLvlRank())));
  SparseTensorEncodingAttr from = type.getEncoding();
  auto to = SparseTensorEncodingAttr::get(
      from.getContext(), levels, from.getDimToLvl(), from.getLvlToDim());
  OpBuilder builder(input.getOwner());
  input.set(ConvertOp::create(builder, input.getOwner()->getLoc(),
                              type.withEncoding(to).getRankedTensorType(),
                              input.get()));
}

/// Makes `operand` a tensor that nothing else uses, and that lasts.
static void makeOwn(OpOperand &operand) {
  OpBuilder builder(operand.getOwner());
  Value tensor = operand.get();
  Operation *source = tensor.getDefiningOp();
  auto alloc = dyn_cast_or_null<AllocTensorOp>(source);
  if (isSparse(tensor) &&
      (isa_and_present<tensor::EmptyOp>(source) || (alloc && !alloc.getCopy())))
    operand.set(builder.clone(*source)->getResult(0));
  else
    operand.set(AllocTensorOp::create(builder, operand.getOwner()->getLoc(),
                                      getTensorType(tensor), ValueRange(),
                                      /*copy=*/tensor));
}

/// convert %generic  ->  convert (copy %generic)
///
/// UPSTREAM(sum-into-empty-dense): the conversion would be folded into the op
/// before it, although only a sparse empty tensor is known to hold zeros, and
/// even if it changes the element type.
static void keepApart(ConvertOp op) {
  Value source = op.getSource();
  if (source.getDefiningOp<linalg::LinalgOp>() &&
      (!isSparse(op) ||
       getElementTypeOrSelf(op) != getElementTypeOrSelf(source)))
    makeOwn(op.getSourceMutable());
}

static LogicalResult prepare(Operation *op) {
  IRRewriter rewriter(op);
  if (isa<NewOp, OutOp>(op))
    return op->emitOpError("needs a file, which compiled code has no means to "
                           "open; pass the arrays to sparse_tensor.assemble");
  // Memory is freed without it.
  if (isa<DeallocTensorOp>(op)) {
    op->erase();
    return success();
  }
  if (auto convert = dyn_cast<ConvertOp>(op))
    keepApart(convert);
  if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
    for (OpOperand *input : structured.getDpsInputOperands())
      orderInput(*input);
    if (!isa<linalg::GenericOp>(op))
      (void)linalg::generalizeNamedOp(rewriter, structured);
    return success();
  }
  return guardInputs(op);
}

static void separateBuffers(Operation *op, const Target &target) {
  if (auto generic = dyn_cast<linalg::GenericOp>(op)) {
    if (!target.isGPU())
      putDenseAxisLast(generic, target);
    llvm::for_each(generic.getDpsInitsMutable(), makeOwn);
    return;
  }
  bool keepsArrays = isa<AssembleOp, DisassembleOp>(op);
  for (OpOperand &operand : op->getOpOperands())
    if (isSparse(operand.get())
            ? bool(operand.get().getDefiningOp<tensor::EmptyOp>())
            : keepsArrays)
      makeOwn(operand);
}

/// Returns whether upstream can turn `op` into code on the arrays.
static bool hasStorageForm(Operation *op) {
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op))
    return isSparse(slice) &&
           getSparseTensorType(slice).getEncoding().isSlice();
  return isa<SparseTensorDialect, scf::SCFDialect, func::FuncDialect>(
             op->getDialect()) ||
         isa<AllocTensorOp, DeallocTensorOp, arith::SelectOp, tensor::CastOp,
             tensor::DimOp, tensor::EmptyOp, tensor::InsertOp>(op);
}

/// scf.for { compress }  ->  scf.index_switch 0 default { scf.for { compress }
/// }
///
/// UPSTREAM(workspace-freed-outside): the workspace of a compress is freed
/// after the outermost loop or branch, though it is allocated inside the
/// program's own. A switch ends that search, and later folds away.
static void encloseKernel(CompressOp op) {
  auto expand = op.getValues().getDefiningOp<ExpandOp>();
  Operation *kernel =
      expand ? expand.getTensor().getParentBlock()->findAncestorOpInBlock(*op)
             : nullptr;
  if (!kernel || isa<scf::IndexSwitchOp>(kernel))
    return;
  ImplicitLocOpBuilder builder(kernel->getLoc(), kernel);
  auto fence = scf::IndexSwitchOp::create(
      builder, kernel->getResultTypes(),
      arith::ConstantIndexOp::create(builder, 0), ArrayRef<int64_t>(),
      /*caseRegionsCount=*/0);
  kernel->replaceAllUsesWith(fence);
  builder.createBlock(&fence.getDefaultRegion());
  kernel->moveBefore(scf::YieldOp::create(builder, kernel->getResults()));
}

/// %t = load %built hasInserts  ->  %t = copy (load ...);  dealloc_tensor
///
/// Arrays that grow are reallocated, and so are freed by hand. The copy hands
/// the finished tensor to the deallocation that all other buffers have.
static void finishBuilding(LoadOp op) {
  if (!op.getHasInserts())
    return;
  OpBuilder builder(op->getNextNode());
  auto copy = AllocTensorOp::create(builder, op.getLoc(), getTensorType(op),
                                    ValueRange(), /*copy=*/op);
  op.getResult().replaceAllUsesExcept(copy, copy);
  DeallocTensorOp::create(builder, op.getLoc(), op);
  guardWidths(op);
}

//===----------------------------------------------------------------------===//
// After the sparsifier
//===----------------------------------------------------------------------===//

/// index_cast %position : i8 to index  ->  index_castui
///
/// UPSTREAM(signed-positions): an insertion takes the upper half of a narrow
/// position's or coordinate's range for negative, and reads before its array.
static void readAsUnsigned(func::FuncOp insertion) {
  insertion.walk([](arith::IndexCastOp cast) {
    if (cast.getType().isIndex())
      IRRewriter(cast).replaceOpWithNewOp<arith::IndexCastUIOp>(
          cast, cast.getType(), cast.getIn());
  });
}

/// A function copies the buffers that it returns, which for one insertion would
/// be the whole tensor.
static void inlineInsertions(ModuleOp module,
                             const DenseSet<StringAttr> &programFunctions) {
  SymbolTable symbols(module);
  IRRewriter rewriter(module.getContext());
  llvm::SetVector<Operation *> inlined;
  module.walk([&](func::CallOp call) {
    auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
    if (!programFunctions.contains(callee.getSymNameAttr()) &&
        llvm::any_of(call.getResultTypes(), llvm::IsaPred<MemRefType>)) {
      if (inlined.insert(callee))
        readAsUnsigned(callee);
      inlineCall(rewriter, call, callee);
    }
  });
  for (Operation *callee : inlined)
    callee->erase();
}

/// to_buffer (alloc_tensor copy(%t))  ->  %m = memref.alloc;  copy %t to %m
///
/// The loops only read any other buffer.
static void allocate(ToBufferOp op, const Target &target) {
  auto own = op.getTensor().getDefiningOp<AllocTensorOp>();
  if (!own || !own.getCopy()) {
    op.setReadOnly(true);
    return;
  }
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Value source = own.getCopy();
  Value buffer = memref::AllocOp::create(builder, getSizes(builder, source),
                                         own.getType().getElementType());
  MaterializeInDestinationOp::create(builder, Type(), source, buffer,
                                     /*restrict=*/false, /*writable=*/true);
  op.replaceAllUsesWith(buffer);
  op.erase();
  for (Operation *user : buffer.getUsers())
    if (auto result = dyn_cast<ToTensorOp>(user))
      result.setWritable(true);
  parallelizeKernel(buffer, target);
}

namespace {
struct Sparsify : codegen::impl::SparsifyPassBase<Sparsify> {
  void runOnOperation() override {
    if (findSparseOps(getOperation()).empty())
      return markAllAnalysesPreserved();
    if (failed(buildLoops()) || failed(buildStorage()))
      signalPassFailure();
  }

  template <typename... Passes>
  LogicalResult runPasses(Passes... passes) {
    OpPassManager pm(ModuleOp::getOperationName(),
                     OpPassManager::Nesting::Implicit);
    (pm.addPass(std::move(passes)), ...);
    return runPipeline(pm, getOperation());
  }

  /// Leaves loops that read arrays and insert elements.
  LogicalResult buildLoops();
  /// Leaves no sparse tensor.
  LogicalResult buildStorage();
};
} // namespace

LogicalResult Sparsify::buildLoops() {
  ModuleOp module = getOperation();
  for (Operation *op : findSparseOps(module))
    if (failed(prepare(op)))
      return failure();
  if (failed(runPasses(createPreSparsificationRewritePass())))
    return failure();
  Target target = Target::of(module);
  for (Operation *op : findSparseOps(module))
    separateBuffers(op, target);

  if (failed(runPasses(
          createSparseReinterpretMapPass(ReinterpretMapScope::kAll),
          createSparsificationPass(
              {SparseParallelizationStrategy::kNone, /*enableRT=*/false}),
          createStageSparseOperationsPass(),
          createLowerSparseOpsToForeachPass(/*enableRT=*/false,
                                            /*enableConvert=*/true),
          createSparseReinterpretMapPass(ReinterpretMapScope::kExceptGeneric),
          createLowerForeachToSCFPass())))
    return failure();

  for (Operation *op : findSparseOps(module))
    if (!hasStorageForm(op))
      return op->emitOpError(
          "is not an op that MLIR's sparsifier has code for; "
          "convert its sparse operands to dense first");
  return success();
}

LogicalResult Sparsify::buildStorage() {
  ModuleOp module = getOperation();
  DenseSet<StringAttr> programFunctions;
  for (auto function : module.getOps<func::FuncOp>())
    programFunctions.insert(function.getSymNameAttr());
  for (Operation *op : findSparseOps(module))
    TypeSwitch<Operation *>(op)
        .Case(branchOnSparse)
        .Case(encloseKernel)
        .Case(finishBuilding);
  if (failed(runPasses(
          createSparseTensorCodegenPass(/*createSparseDeallocs=*/true,
                                        /*enableBufferInitialization=*/false),
          createSparseBufferRewritePass(/*enableBufferInitialization=*/false),
          createStorageSpecifierToLLVMPass(),
          memref::createExpandReallocPass({/*emitDeallocs=*/true}))))
    return failure();

  inlineInsertions(module, programFunctions);
  Target target = Target::of(module);
  SmallVector<ToBufferOp> buffers;
  module.walk([&](ToBufferOp op) { buffers.push_back(op); });
  for (ToBufferOp op : buffers)
    allocate(op, target);
  module.walk([](ToTensorOp op) { op.setRestrict(true); });
  eraseDeadOps(module.getBodyRegion());
  return success();
}
