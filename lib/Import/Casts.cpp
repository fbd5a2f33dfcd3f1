//===- Casts.cpp - The casts that conversions leave between them ----------===//

#include "Import/Conversions.h"
#include "Import/Numbers.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

/// Returns what `op` gives back, if it undoes the op before it.
static Value getUndone(Operation *op) {
  if (auto outer = dyn_cast<tensor::BitcastOp>(op)) {
    auto inner = outer.getSource().getDefiningOp<tensor::BitcastOp>();
    if (inner && inner.getSource().getType() == outer.getType())
      return inner.getSource();
  }
  if (auto extract = dyn_cast<tensor::ExtractOp>(op)) {
    auto list = extract.getTensor().getDefiningOp<tensor::FromElementsOp>();
    if (list && extract.getIndices().empty())
      return list.getElements().front();
  }
  return {};
}

void vmap::cancelCasts(Operation *root) {
  root->walk([](Operation *op) {
    if (Value original = getUndone(op))
      op->getResult(0).replaceAllUsesWith(original);
  });
  for (Region &region : root->getRegions())
    eraseDeadOps(region);
}

static Type dropSign(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.getElementType().isUnsignedInteger()
             ? tensor.clone(Numbers(type).getType())
             : type;
}

/// Makes `values` signless, and casts them back for their users.
static void dropSignsOfDefinitions(OpBuilder &builder, ValueRange values) {
  for (Value value : values) {
    Type type = value.getType();
    if (dropSign(type) == type)
      continue;
    value.setType(dropSign(type));
    auto cast = tensor::BitcastOp::create(builder, value.getLoc(), type, value);
    value.replaceAllUsesExcept(cast, cast);
  }
}

static void dropSignsOfOperands(Operation *op) {
  OpBuilder builder(op);
  for (OpOperand &operand : op->getOpOperands())
    if (Type type = operand.get().getType(); dropSign(type) != type)
      operand.set(tensor::BitcastOp::create(builder, op->getLoc(),
                                            dropSign(type), operand.get()));
}

static void dropSignsOf(func::FuncOp function, ArrayRef<Operation *> calls) {
  auto builder = OpBuilder::atBlockBegin(&function.front());
  function.setFunctionType(builder.getFunctionType(
      llvm::map_to_vector(function.getArgumentTypes(), dropSign),
      llvm::map_to_vector(function.getResultTypes(), dropSign)));
  dropSignsOfDefinitions(builder, function.getArguments());
  for (auto exit : function.getOps<func::ReturnOp>())
    dropSignsOfOperands(exit);
  for (Operation *call : calls) {
    dropSignsOfOperands(call);
    builder.setInsertionPointAfter(call);
    dropSignsOfDefinitions(builder, call->getResults());
  }
}

void vmap::dropSigns(ModuleOp module, bool ofPublicFunctions) {
  auto isSignless = [](tensor::BitcastOp cast) {
    return WalkResult(success(dropSign(cast.getType()) == cast.getType() &&
                              dropSign(cast.getSource().getType()) ==
                                  cast.getSource().getType()));
  };
  if (!module.walk(isSignless).wasInterrupted())
    return;
  SymbolTableCollection symbols;
  SymbolUserMap users(symbols, module);
  for (auto function : module.getOps<func::FuncOp>())
    if (!function.isDeclaration() &&
        (ofPublicFunctions || function.isPrivate()) &&
        llvm::all_of(users.getUsers(function), llvm::IsaPred<func::CallOp>))
      dropSignsOf(function, users.getUsers(function));
  cancelCasts(module);
}
