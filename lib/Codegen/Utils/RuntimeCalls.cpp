//===- RuntimeCalls.cpp - Building calls of the runtime and the C library -===//

#include "Codegen/Utils/RuntimeCalls.h"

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
                                  ValueRange arguments, Type result) {
  return LLVM::CallOp::create(
      builder, declareFunction(symbols, name, result, arguments), arguments);
}

Block *codegen::getEntryBlock(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  return &(function ? function : op->getParentOfType<FunctionOpInterface>())
              .front();
}

Value codegen::buildCast(ImplicitLocOpBuilder &builder, Value value,
                         Type type) {
  if (value.getType() == type)
    return value;
  return UnrealizedConversionCastOp::create(builder, type, value).getResult(0);
}

Value codegen::buildVariable(ImplicitLocOpBuilder &builder, Type type) {
  auto entry = ImplicitLocOpBuilder::atBlockBegin(
      builder.getLoc(), getEntryBlock(builder.getBlock()->getParentOp()));
  return LLVM::AllocaOp::create(
      entry, builder.getType<LLVM::LLVMPointerType>(), type,
      LLVM::ConstantOp::create(entry, entry.getI64Type(), 1));
}

LLVM::GlobalOp codegen::addString(SymbolTable &symbols, Location loc,
                                  const Twine &name, StringRef text) {
  OpBuilder builder(loc.getContext());
  auto global = LLVM::GlobalOp::create(
      builder, loc,
      LLVM::LLVMArrayType::get(builder.getI8Type(), text.size() + 1),
      /*isConstant=*/true, LLVM::Linkage::Private, name.str(),
      builder.getStringAttr(text + Twine('\0')));
  symbols.insert(global);
  return global;
}

std::string codegen::getLocatedMessage(cf::AssertOp assertion) {
  auto where = assertion.getLoc()->findInstanceOf<FileLineColLoc>();
  if (!where)
    return assertion.getMsg().str();
  return llvm::formatv("{0}:{1}:{2}: {3}", where.getFilename().strref(),
                       where.getLine(), where.getColumn(), assertion.getMsg());
}

Value codegen::buildStruct(ImplicitLocOpBuilder &builder, ValueRange fields) {
  Type type = LLVM::LLVMStructType::getLiteral(
      builder.getContext(), llvm::to_vector(TypeRange(fields)));
  Type pointer = builder.getType<LLVM::LLVMPointerType>();
  Value address = buildVariable(builder, type);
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

void codegen::dropFlagsOfCasts(Operation *root) {
  root->walk([](Operation *op) {
    if (isa<LLVM::FPExtOp, LLVM::FPTruncOp>(op))
      op->removeDiscardableAttr("fastmath");
  });
}
