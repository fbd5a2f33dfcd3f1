//===- SelectKernels.cpp - Primitives that stay whole ---------------------===//
//
//   vmap.cholesky %a  ->  vmap.kernel_call "vmapCholesky" ins(%a) outs(%empty)
//
// The choice rests on static shapes alone, so all examples take the same code.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Kernels/SelectKernels.h"

#include "Codegen/Kernels/Libraries.h"
#include "Codegen/Kernels/Sorts.h"
#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Target/Target.h"
#include "Conversion/Factorization/Factorization.h"
#include "Conversion/Primitives/Fourier.h"
#include "Conversion/ToLinalg.h"
#include "IR/Number.h"
#include "Kernels.h"
#include "VmapDialect/IR/CombinatorOps.h"
#include "VmapDialect/IR/FactorizationOps.h"
#include "VmapDialect/IR/FourierOps.h"
#include "VmapDialect/IR/ReductionOps.h"
#include "VmapDialect/IR/Schedule.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_SELECTKERNELSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// The kernels take no f16 or bf16.
static Type getKernelType(Value tensor) {
  return getComputeType(getElementTypeOrSelf(tensor));
}

static Values buildCall(Lowering &b, StringRef kernel, int64_t axis,
                        int64_t flags, ValueRange operands,
                        ValueRange outputs) {
  Values inputs = llvm::map_to_vector(operands, [&](Value operand) {
    return b.convert(operand, getKernelType(operand));
  });
  return KernelCallOp::create(b, outputs.getTypes(), kernel, axis, flags,
                              inputs, outputs)
      .getResults();
}

static int64_t getFlags(Operation *op) {
  return TypeSwitch<Operation *, int64_t>(op)
      .Case<CholeskyOp, EighOp, EigvalshOp>(
          [](auto op) { return op.getLower() * VmapLower; })
      .Case([](TriangularSolveOp op) {
        return op.getLower() * VmapLower |
               op.getUnitDiagonal() * VmapUnitDiagonal |
               (op.getTranspose() != "none") * VmapTransposed |
               (op.getTranspose() == "adjoint") * VmapConjugated |
               !op.getLeftSide() * VmapRightSide;
      })
      .Default(int64_t(0));
}

template <typename OpT>
static void addFactorization(RewritePatternSet &patterns, StringRef kernel) {
  addLowering(patterns, [kernel](OpT op, Lowering &b) {
    Values outputs;
    for (OpResult result : op->getResults())
      outputs.push_back(tensor::EmptyOp::create(b, getFactorSizes(b, result),
                                                getKernelType(result)));
    return buildCall(b, kernel, getRank(op->getOperand(0)) - 2, getFlags(op),
                     op->getOperands(), outputs);
  });
}

/// Makes one call for each axis. The last axis changes its extent and its type
/// when the signal is real.
template <typename OpT>
static Value callFourier(OpT op, Lowering &b, bool isInverse) {
  int64_t flags = isInverse * VmapInverse;
  if (isNormalized(op.getNorm(), isInverse))
    flags |= op.getNorm() == "ortho" ? VmapDividedByRoot : VmapDivided;
  Value signal = op.getInput();
  int64_t last = getRank(signal) - 1;
  for (int64_t step : llvm::seq(op.getRank())) {
    int64_t axis = last - (isa<IrfftOp>(op) ? op.getRank() - 1 - step : step);
    Value like = axis == last ? op.getResult() : signal;
    Value output = tensor::EmptyOp::create(
        b, axis == last ? b.getResultSizes() : getSizes(b, signal),
        getElementTypeOrSelf(like));
    signal = buildCall(b, "vmapFourier", axis, flags, signal, output)[0];
  }
  return signal;
}

KernelSelector::KernelSelector(MLIRContext *context)
    : decompositions(collectDecompositions(context)) {
  RewritePatternSet patterns(context);
  addFactorization<CholeskyOp>(patterns, "vmapCholesky");
  addFactorization<EighOp>(patterns, "vmapEigh");
  addFactorization<EigvalshOp>(patterns, "vmapEigh");
  addFactorization<HouseholderProductOp>(patterns, "vmapHouseholderProduct");
  addFactorization<HouseholderQrOp>(patterns, "vmapHouseholderQr");
  addFactorization<LuOp>(patterns, "vmapLu");
  addFactorization<SvdOp>(patterns, "vmapSvd");
  addFactorization<SvdvalsOp>(patterns, "vmapSvd");
  addFactorization<TriangularSolveOp>(patterns, "vmapTriangularSolve");
  addLowering(patterns, [](FftOp op, Lowering &b) {
    return callFourier(op, b, op.getInverse());
  });
  addLowering(patterns, [](IrfftOp op, Lowering &b) {
    return callFourier(op, b, /*isInverse=*/true);
  });
  addLowering(patterns, [](RfftOp op, Lowering &b) {
    return callFourier(op, b, /*isInverse=*/false);
  });
  populateSortCalls(patterns);
  kernelCalls = std::move(patterns);

  RewritePatternSet onDevice(context);
  populateLibraryCalls(onDevice);
  libraryCalls = std::move(onDevice);
}

/// Returns whether the transform or factorization `op` of `shape` is small
/// enough for plain code to beat a kernel.
static bool fitsPlainCode(Operation *op, ArrayRef<int64_t> shape) {
  double count = cost::estimateCount(shape, /*guess=*/HUGE_VAL);
  if (isa<FftOp, IrfftOp, RfftOp>(op))
    return count <= cost::kMaxLaneSignal;
  return count <= (isa<EighOp, EigvalshOp, SvdOp, SvdvalsOp>(op)
                       ? cost::kMaxIteratedLaneMatrix
                       : cost::kMaxLaneMatrix);
}

static bool suitsPlainCode(Operation *op, Setting setting) {
  if (isa<SortOp, TopKOp>(op))
    return !suitsSortCall(op);
  if (!isa<FftOp, IrfftOp, RfftOp>(op) && lowersToStraightCode(op))
    return true;
  return setting == Setting::Lanes &&
         fitsPlainCode(op, getTensorType(op->getOperand(0)).getShape());
}

/// On a GPU, the size of one matrix or signal decides.
static bool isTooSmallForLibrary(Operation *op) {
  int64_t rank = llvm::TypeSwitch<Operation *, int64_t>(op)
                     .Case<FftOp, IrfftOp, RfftOp>(
                         [](auto transform) { return transform.getRank(); })
                     .Default(int64_t(2));
  return llvm::any_of(op->getOperands(),
                      [](Value x) { return isStaticallyEmpty(x); }) ||
         fitsPlainCode(
             op, getTensorType(op->getOperand(0)).getShape().take_back(rank));
}

LogicalResult KernelSelector::select(Operation *root, Setting setting) const {
  if (failed(lowerPrimitives(root, decompositions)))
    return failure();
  bool isGPU = Target::of(root).isGPU();
  const FrozenRewritePatternSet &calls = isGPU ? libraryCalls : kernelCalls;
  SmallVector<Operation *> large;
  root->walk([&](Operation *op) {
    if (calls.getOpSpecificNativePatterns().contains(op->getName()) &&
        !(isGPU ? isTooSmallForLibrary(op) : suitsPlainCode(op, setting)))
      large.push_back(op);
  });
  return success(llvm::all_of(large, [&](Operation *op) {
    return succeeded(lowerPrimitives(op, calls));
  }));
}

namespace {
struct SelectKernels : codegen::impl::SelectKernelsPassBase<SelectKernels> {
  LogicalResult initialize(MLIRContext *context) override {
    selector = KernelSelector(context);
    return success();
  }

  void runOnOperation() override {
    if (failed(selector.select(getOperation(), Setting::Batch)))
      signalPassFailure();
  }

  KernelSelector selector;
};
} // namespace
