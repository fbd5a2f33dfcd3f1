//===- ThinDialects.cpp - Dialects that are read to be imported -----------===//

#include "Import/ThinDialects.h"

#include "Import/StableHLO/Syntax.h"
#include "Import/TmTensor/TmTensor.h"
#include "mlir/IR/DialectImplementation.h"

using namespace mlir;
using namespace mlir::vmap;

namespace {
struct Description {
  StringLiteral name;
  /// Parses what follows the name of an op, which the state has.
  ParseResult (*parse)(OpAsmParser &, OperationState &);
  /// Without a parser, what to do instead.
  const char *advice = nullptr;
};
} // namespace

static constexpr Description kDialects[] = {
    {"chlo", hlo::parseOp},
    {"sdy", hlo::parseOp},
    {"stablehlo", hlo::parseOp},
    {"tm_tensor", tm_tensor::parseOp},
    {"torch", nullptr, "export with output_type=\"linalg-on-tensors\""},
    {"vhlo", nullptr, "print the StableHLO that it was serialised from"},
};

namespace {
class ThinDialect : public Dialect {
public:
  ThinDialect(const Description &description, MLIRContext *context, TypeID id)
      : Dialect(description.name, context, id), description(description) {
    allowUnknownOperations(description.parse != nullptr);
  }

  std::optional<ParseOpHook> getParseOperationHook(StringRef) const override {
    return ParseOpHook(*this);
  }
  ParseResult operator()(OpAsmParser &parser, OperationState &state) const {
    return failure(checkReadable(parser) || description.parse(parser, state));
  }

  Attribute parseAttribute(DialectAsmParser &parser, Type) const override {
    if (checkReadable(parser))
      return {};
    return OpaqueAttr::get(getNameAttr(), parser.getFullSymbolSpec(),
                           NoneType::get(getContext()));
  }

  Type parseType(DialectAsmParser &parser) const override {
    if (checkReadable(parser))
      return {};
    return OpaqueType::get(getNameAttr(), parser.getFullSymbolSpec());
  }

private:
  StringAttr getNameAttr() const {
    return StringAttr::get(getContext(), getNamespace());
  }

  ParseResult checkReadable(AsmParser &parser) const {
    if (description.parse)
      return success();
    return parser.emitError(parser.getNameLoc())
           << "the " << description.name
           << " dialect cannot be read: " << description.advice;
  }

  const Description &description;
};
} // namespace

static TypeID getId(const Description &description) {
  return TypeID::getFromOpaquePointer(&description);
}

void vmap::registerThinDialects(DialectRegistry &registry) {
  for (const Description &description : kDialects) {
    TypeID id = getId(description);
    registry.insert(id, description.name, [&, id](MLIRContext *context) {
      return context->getOrLoadDialect(description.name, id, [&] {
        return std::make_unique<ThinDialect>(description, context, id);
      });
    });
  }
}

bool vmap::isThin(Operation *op) {
  Dialect *dialect = op->getDialect();
  return dialect && llvm::any_of(kDialects, [&](const Description &thin) {
           return dialect->getTypeID() == getId(thin);
         });
}

static bool comesBeforeItsUses(Operation &op) {
  return llvm::all_of(op.getUsers(), [&](Operation *user) {
    user = op.getBlock()->findAncestorOpInBlock(*user);
    return user && op.isBeforeInBlock(user);
  });
}

static LogicalResult adopt(Operation *op) {
  if (auto properties =
          dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute())) {
    (void)op->setPropertiesFromAttribute({}, [&] { return op->emitError(); });
    for (NamedAttribute property : properties)
      op->setDiscardableAttr(property.getName(), property.getValue());
  }
  if (op->getNumSuccessors() > 0)
    return op->emitOpError("must not branch to a block");
  // MLIR takes any unknown op for a terminator.
  Operation *parent = op->getParentOp();
  if (!op->getNextNode() && op->getName().stripDialect() != "return" &&
      !parent->mightHaveTrait<OpTrait::NoTerminator>())
    return op->emitOpError("ends a block, which then lacks its terminator");
  for (Region &region : op->getRegions()) {
    if (!region.hasOneBlock() || region.front().empty())
      return op->emitOpError("needs one block of ops in each region");
    for (Operation &nested : region.front())
      if (!comesBeforeItsUses(nested))
        return nested.emitOpError("is used before it is defined");
  }
  return success();
}

LogicalResult vmap::adoptThinOps(Operation *root) {
  WalkResult result = root->walk([](Operation *op) {
    return WalkResult(isThin(op) ? adopt(op) : success());
  });
  return failure(result.wasInterrupted());
}
