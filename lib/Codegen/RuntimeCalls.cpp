//===- RuntimeCalls.cpp - Building calls of the runtime and the C library -===//

#include "Codegen/RuntimeCalls.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;
using namespace mlir::vmap;

LLVM::LLVMFuncOp codegen::declareFunction(SymbolTable &symbols, StringRef name,
                                          Type result, TypeRange arguments) {
  if (Operation *existing = symbols.lookup(name))
    return dyn_cast<LLVM::LLVMFuncOp>(existing);
  OpBuilder builder(symbols.getOp()->getContext());
  auto function = LLVM::LLVMFuncOp::create(
      builder, symbols.getOp()->getLoc(), name,
      LLVM::LLVMFunctionType::get(
          result ? result : builder.getType<LLVM::LLVMVoidType>(),
          llvm::to_vector(arguments)));
  function.setNoUnwind(true);
  symbols.insert(function);
  return function;
}

LLVM::CallOp codegen::callRuntime(ImplicitLocOpBuilder &builder,
                                  SymbolTable &symbols, StringRef name,
                                  ValueRange arguments) {
  return LLVM::CallOp::create(
      builder, declareFunction(symbols, name, Type(), arguments), arguments);
}

Block *codegen::getEntryBlock(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  return &(function ? function : op->getParentOfType<FunctionOpInterface>())
              .front();
}

Value codegen::buildStruct(ImplicitLocOpBuilder &builder, ValueRange fields) {
  Type type = LLVM::LLVMStructType::getLiteral(
      builder.getContext(), llvm::to_vector(TypeRange(fields)));
  auto entry = ImplicitLocOpBuilder::atBlockBegin(
      builder.getLoc(), getEntryBlock(builder.getBlock()->getParentOp()));
  Type pointer = builder.getType<LLVM::LLVMPointerType>();
  Value address = LLVM::AllocaOp::create(
      entry, pointer, type,
      LLVM::ConstantOp::create(entry, entry.getI64Type(), 1));
  for (auto [position, field] : llvm::enumerate(fields))
    LLVM::StoreOp::create(
        builder, field,
        LLVM::GEPOp::create(builder, pointer, type, address,
                            ArrayRef<LLVM::GEPArg>{0, int32_t(position)}));
  return address;
}

Value codegen::buildI64(ImplicitLocOpBuilder &builder, OpFoldResult index) {
  return builder.createOrFold<arith::IndexCastOp>(
      builder.getI64Type(),
      getValueOrCreateConstantIndexOp(builder, builder.getLoc(), index));
}
