//===- Globals.cpp - Globals that are only read ---------------------------===//

#include "Import/Conversions.h"
#include "Import/Numbers.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;
using namespace mlir::vmap;

static constexpr StringLiteral kStateIsAValue =
    "compiled code keeps no state between calls; pass the value as an "
    "argument, and return the new one";

namespace {
class Globals {
public:
  explicit Globals(ModuleOp module) {
    module.walk([&](Operation *op) {
      if (isa<ml_program::GlobalStoreOp, ml_program::GlobalStoreGraphOp,
              tosa::VariableWriteOp>(op))
        written.insert(find(op));
    });
  }

  // ml_program.global @w(dense<2.0>);  ml_program.global_load @w
  //   =>  arith.constant dense<2.0>
  Value read(Operation *load, Importer &b) {
    Operation *definition = find(load);
    auto global = dyn_cast_or_null<ml_program::GlobalOp>(definition);
    auto variable = dyn_cast_or_null<tosa::VariableOp>(definition);
    if (written.contains(definition) && global &&
        global.getSymName() == "global_seed")
      return b.refuse("it is the random seed of torch-mlir, and compiled code "
                      "keeps no state between calls; call module.eval() before "
                      "exporting, or pass random numbers as arguments");
    if (written.contains(definition))
      return b.refuse("it is also written, and " + kStateIsAValue);
    if (global && global.getIsMutable() && !global.isPrivate())
      return b.refuse("it is mutable and public, and " + kStateIsAValue);
    Attribute value = global     ? global.getValueAttr()
                      : variable ? variable.getInitialValueAttr()
                                 : Attribute();
    if (!value || isa<ml_program::ExternAttr>(value))
      return b.refuse("this module does not hold its value");
    Value constant = b.readConstant(value);
    if (constant &&
        Numbers(constant).getType() != Numbers(load->getResult(0)).getType())
      return b.refuse("its value has another element type");
    return constant;
  }

private:
  Operation *find(Operation *user) {
    if (auto symbol = user->getAttrOfType<SymbolRefAttr>("global"))
      return symbols.lookupNearestSymbolFrom(user, symbol);
    return symbols.lookupNearestSymbolFrom(
        user, user->getAttrOfType<StringAttr>("name"));
  }

  SymbolTableCollection symbols;
  DenseSet<Operation *> written;
};
} // namespace

void vmap::populateGlobalConversions(Conversions &conversions,
                                     ModuleOp module) {
  auto globals = std::make_shared<Globals>(module);
  for (StringRef name : {ml_program::GlobalLoadOp::getOperationName(),
                         ml_program::GlobalLoadConstOp::getOperationName(),
                         tosa::VariableReadOp::getOperationName()})
    conversions[name] = [globals](Operation *op, Importer &b) {
      return Values{globals->read(op, b)};
    };
  for (StringRef name : {ml_program::GlobalStoreOp::getOperationName(),
                         tosa::VariableWriteOp::getOperationName()})
    conversions[name] = [](Operation *, Importer &b) {
      return Values{b.refuse(kStateIsAValue)};
    };
}

void vmap::eraseGlobals(ModuleOp module) {
  module.walk([](Operation *op) {
    if (isa<ml_program::GlobalOp, tosa::VariableOp>(op))
      op->erase();
  });
}
