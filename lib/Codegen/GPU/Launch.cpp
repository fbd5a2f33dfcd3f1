//===- Launch.cpp - Kernels that stride over their work -------------------===//

#include "Codegen/GPU/Launch.h"
#include "CUDA/Cuda.h"
#include "Codegen/Target/Target.h"
#include "Codegen/Utils/Loops.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

gpu::LaunchOp codegen::buildLaunch(ImplicitLocOpBuilder &builder, Value count,
                                   int64_t width,
                                   function_ref<void(Value, Value)> buildItem) {
  auto getIndex = [&](int64_t index) -> Value {
    return arith::ConstantIndexOp::create(builder, index);
  };
  Value one = getIndex(1), itemsPerBlock = getIndex(kVmapBlockSize / width);
  auto launch = gpu::LaunchOp::create(
      builder, builder.createOrFold<arith::CeilDivUIOp>(count, itemsPerBlock),
      one, one, getIndex(kVmapBlockSize), one, one);

  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&launch.getBody().front());
  Value thread = launch.getThreadIds().x;
  Value lane = builder.createOrFold<arith::RemUIOp>(thread, getIndex(width));
  Value first = arith::AddIOp::create(
      builder,
      arith::MulIOp::create(builder, launch.getBlockIds().x, itemsPerBlock),
      builder.createOrFold<arith::DivUIOp>(thread, getIndex(width)));
  auto items = scf::ForOp::create(
      builder, first, count,
      arith::MulIOp::create(builder, launch.getGridSize().x, itemsPerBlock));
  gpu::TerminatorOp::create(builder);
  builder.setInsertionPointToStart(items.getBody());
  buildItem(items.getInductionVar(), lane);
  return launch;
}

Value codegen::buildCacheAddress(ImplicitLocOpBuilder &builder,
                                 SymbolTable &symbols, StringRef name) {
  std::string symbol = (name + ".cache").str();
  auto cache = symbols.lookup<LLVM::GlobalOp>(symbol);
  if (!cache) {
    OpBuilder detached(builder.getContext());
    cache = LLVM::GlobalOp::create(
        detached, builder.getLoc(), builder.getI64Type(), /*isConstant=*/false,
        LLVM::Linkage::Internal, symbol, builder.getI64IntegerAttr(0));
    symbols.insert(cache);
  }
  return LLVM::AddressOfOp::create(builder, cache);
}

/// The instruction moves 32 bits.
Value codegen::buildShuffle(ImplicitLocOpBuilder &builder, Value value,
                            int64_t distance) {
  Type type = value.getType(), word = builder.getI32Type();
  unsigned width = type.getIntOrFloatBitWidth();
  if (isa<FloatType>(type)) {
    Value bits =
        arith::BitcastOp::create(builder, builder.getIntegerType(width), value);
    return arith::BitcastOp::create(builder, type,
                                    buildShuffle(builder, bits, distance));
  }
  if (width == 32) {
    Target target = Target::of(builder.getBlock()->getParentOp());
    return gpu::ShuffleOp::create(builder, value, distance, target.gpu.warpSize,
                                  gpu::ShuffleMode::XOR)
        .getShuffleResult();
  }
  if (width < 32)
    return arith::TruncIOp::create(
        builder, type,
        buildShuffle(builder, arith::ExtUIOp::create(builder, word, value),
                     distance));

  auto shuffleLowWord = [&](Value whole) -> Value {
    return arith::ExtUIOp::create(
        builder, type,
        buildShuffle(builder, arith::TruncIOp::create(builder, word, whole),
                     distance));
  };
  Value shift = arith::ConstantIntOp::create(builder, type, 32);
  Value low = shuffleLowWord(value);
  Value high = shuffleLowWord(arith::ShRUIOp::create(builder, value, shift));
  return arith::OrIOp::create(builder, low,
                              arith::ShLIOp::create(builder, high, shift));
}
