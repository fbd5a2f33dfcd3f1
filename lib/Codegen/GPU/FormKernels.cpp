//===- FormKernels.cpp - What runs on the device --------------------------===//
//
// Buffers live on the device. The host keeps scalars, sizes and the control
// flow around large ops, and everything else that touches an element becomes a
// gpu.launch. The host waits only where it needs an element itself.
//
//===----------------------------------------------------------------------===//

#include "Codegen/GPU/Launch.h"
#include "Codegen/GPU/Nests.h"
#include "Codegen/GPU/Threads.h"
#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Loops.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_FORMKERNELSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns whether `op` itself reads or writes the elements of a buffer.
static bool accessesElements(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>) &&
         isa<MemoryEffectOpInterface>(op) &&
         (hasEffect<MemoryEffects::Read>(op) ||
          hasEffect<MemoryEffects::Write>(op));
}

/// Returns whether `alloc` is no more than a few variables, such as a shape.
static bool isHostScratch(memref::AllocOp alloc) {
  MemRefType type = alloc.getType();
  return type.hasStaticShape() &&
         type.getNumElements() <= cost::kMaxHostElements &&
         llvm::all_of(alloc->getUsers(), [&](Operation *user) {
           return isa<memref::LoadOp, memref::StoreOp, memref::DeallocOp>(
                      user) &&
                  user->getBlock() == alloc->getBlock();
         });
}

namespace {
class KernelFormer {
public:
  KernelFormer(func::FuncOp function, SymbolTable &symbols, bool tf32)
      : function(function), symbols(symbols), tf32(tf32) {}
  LogicalResult run();

private:
  LogicalResult visit(Block &block);
  LogicalResult visit(Operation *op);
  LogicalResult lowerThroughLoops(linalg::LinalgOp op);
  void keepOnHost(memref::AllocOp alloc);
  bool isOnHost(Value buffer);
  void readFromDevice(memref::LoadOp load);
  void copyToDevice(memref::GetGlobalOp global);

  func::FuncOp function;
  SymbolTable &symbols;
  bool tf32;
  DenseSet<Value> hostBuffers;
  SmallVector<linalg::LinalgOp> structured;
};
} // namespace

void KernelFormer::keepOnHost(memref::AllocOp alloc) {
  if (Operation *dealloc = findOwnDealloc(alloc))
    dealloc->erase();
  auto entry = OpBuilder::atBlockBegin(&function.front());
  Value buffer =
      memref::AllocaOp::create(entry, alloc.getLoc(), alloc.getType());
  hostBuffers.insert(buffer);
  alloc.replaceAllUsesWith(buffer);
  alloc.erase();
}

bool KernelFormer::isOnHost(Value buffer) {
  auto global = buffer.getDefiningOp<memref::GetGlobalOp>();
  return global
             ? symbols.lookup<memref::GlobalOp>(global.getName()).getConstant()
             : hostBuffers.contains(buffer);
}

LogicalResult KernelFormer::visit(Operation *op) {
  if (auto nest = dyn_cast<linalg::LinalgOp>(op)) {
    structured.push_back(nest);
    return success();
  }
  if (auto call = dyn_cast<func::CallOp>(op);
      call && symbols.lookup<func::FuncOp>(call.getCallee()).isDeclaration() &&
      llvm::any_of(llvm::concat<Type>(SmallVector<Type>(op->getOperandTypes()),
                                      SmallVector<Type>(op->getResultTypes())),
                   llvm::IsaPred<BaseMemRefType>))
    return emitError(op->getLoc())
           << "@" << call.getCallee()
           << " has no body, so it cannot take or give a tensor on the GPU";
  if (auto store = dyn_cast<memref::StoreOp>(op);
      isa<memref::LoadOp>(op) || (store && isOnHost(store.getMemRef())))
    return success();

  bool hasAccess = op->walk([](Operation *nested) {
                       return WalkResult(failure(accessesElements(nested)));
                     }).wasInterrupted();
  if (hasAccess && isa<scf::ForallOp, scf::ParallelOp>(op) &&
      succeeded(moveToThreads(cast<LoopLikeOpInterface>(op), symbols)))
    return success();
  if (hasAccess && succeeded(moveToOneThread(op, symbols)))
    return success();
  if (accessesElements(op))
    return op->emitOpError("cannot run on the GPU");
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (failed(visit(block)))
        return failure();
  return success();
}

LogicalResult KernelFormer::visit(Block &block) {
  for (auto alloc : llvm::to_vector(block.getOps<memref::AllocOp>()))
    if (isHostScratch(alloc))
      keepOnHost(alloc);
  // The device has no stack for the host. The call frees these when it ends.
  for (auto alloca : llvm::to_vector(block.getOps<memref::AllocaOp>()))
    if (!isOnHost(alloca))
      IRRewriter(alloca).replaceOpWithNewOp<memref::AllocOp>(
          alloca, alloca.getType(), alloca.getDynamicSizes());

  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block)))
    if (failed(visit(op)))
      return failure();
  return success();
}

/// For an op whose maps are not linear, or whose body does more than compute.
LogicalResult KernelFormer::lowerThroughLoops(linalg::LinalgOp op) {
  IRRewriter rewriter(op);
  Operation *previous = op->getPrevNode();
  Block *block = op->getBlock();
  if (!op.hasPureBufferSemantics() ||
      failed(linalg::linalgOpToParallelLoops(rewriter, op)))
    return op->emitOpError("in this form has no lowering to loops");
  auto built = llvm::to_vector(llvm::make_pointer_range(llvm::make_range(
      previous ? std::next(previous->getIterator()) : block->begin(),
      op->getIterator())));
  rewriter.eraseOp(op);
  return success(llvm::all_of(
      built, [&](Operation *loop) { return succeeded(visit(loop)); }));
}

/// memref.load %m[%i]  ->  llvm.call @vmapCudaRead(%variable, &%m[%i])
void KernelFormer::readFromDevice(memref::LoadOp load) {
  ImplicitLocOpBuilder builder(load.getLoc(), load);
  FlatBuffer flat(builder, load.getMemRef());
  Value position = arith::ConstantIndexOp::create(builder, 0);
  for (auto [index, stride] : llvm::zip(load.getIndices(), flat.strides))
    position = builder.createOrFold<arith::AddIOp>(
        position, buildProduct(builder, {index, stride}));

  Type type =
      LLVMTypeConverter(builder.getContext()).convertType(load.getType());
  Value variable = buildVariable(builder, type);
  callRuntime(builder, symbols, "vmapCudaRead",
              {variable, buildPointer(builder, flat.elements, position),
               buildI64(builder,
                        builder.getIndexAttr(DataLayout().getTypeSize(type)))});
  load.replaceAllUsesWith(buildCast(
      builder, LLVM::LoadOp::create(builder, type, variable), load.getType()));
  load.erase();
}

/// memref.get_global @g  ->  memref.view (llvm.call @vmapCudaGetGlobal(@g))
void KernelFormer::copyToDevice(memref::GetGlobalOp global) {
  auto needsDevice = [&](OpOperand &use) {
    return !isa<memref::LoadOp>(use.getOwner()) ||
           use.getOwner()->getParentOfType<gpu::LaunchOp>();
  };
  SmallVector<OpOperand *> uses =
      llvm::filter_to_vector(llvm::make_pointer_range(global->getUses()),
                             [&](OpOperand *use) { return needsDevice(*use); });
  if (uses.empty())
    return;
  ImplicitLocOpBuilder builder(global.getLoc(), global->getNextNode());
  Value data =
      buildPointer(builder, global, arith::ConstantIndexOp::create(builder, 0));
  Value size = buildI64(builder, buildByteSize(builder, global.getType(), {}));
  Value cache = buildCacheAddress(builder, symbols, global.getName());
  Value address = callRuntime(builder, symbols, "vmapCudaGetGlobal",
                              {cache, data, size}, data.getType())
                      .getResult();
  Value copy = buildView(builder, address, global.getType(), {});
  for (OpOperand *use : uses)
    use->set(copy);
}

LogicalResult KernelFormer::run() {
  SmallVector<memref::GetGlobalOp> globals;
  function.walk([&](memref::GetGlobalOp global) { globals.push_back(global); });
  for (memref::GetGlobalOp global : globals)
    if (global != &function.front().front())
      global->moveBefore(&function.front().front());

  for (Block &block : function.getBody())
    if (failed(visit(block)))
      return failure();
  auto lower = [&](ImplicitLocOpBuilder &builder, const LoopNest &nest) {
    nest.isTunedProduct() ? buildGemm(builder, symbols, nest, tf32)
                          : buildKernels(builder, nest);
  };
  while (!structured.empty())
    for (linalg::LinalgOp other :
         replaceNests(std::exchange(structured, {}), lower))
      if (failed(lowerThroughLoops(other)))
        return failure();

  function.walk([&](memref::LoadOp load) {
    if (!load->getParentOfType<gpu::LaunchOp>() && !isOnHost(load.getMemRef()))
      readFromDevice(load);
  });
  for (memref::GetGlobalOp global : globals)
    copyToDevice(global);
  return success();
}

namespace {
struct FormKernels : codegen::impl::FormKernelsPassBase<FormKernels> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    registry.insert<gpu::GPUDialect>();
  }

  void runOnOperation() override {
    lowerLibraryCalls(getOperation());
    lowerCopies(getOperation());
    allowFusedSums(getOperation());
    SymbolTable symbols(getOperation());
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (failed(KernelFormer(function, symbols, tf32).run()))
        return signalPassFailure();
  }
};
} // namespace
