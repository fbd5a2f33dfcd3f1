//===- Module.cpp - What is done to a module before its ops convert -------===//
//
// These steps change signatures or copy code, which a conversion may not.
//
//===----------------------------------------------------------------------===//

#include "Import/Conversions.h"
#include "Import/StableHLO/Draws.h"
#include "Import/StableHLO/Quantization.h"
#include "Import/ThinDialects.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::vmap;

/// A function of more ops is inlined only if it has one caller, or draws.
static constexpr int64_t kMaxCopiedOps = 100;

static StringRef getName(Operation *op) { return op->getName().getStringRef(); }

static bool isStableHlo(Operation *op) {
  return llvm::is_contained({"chlo", "sdy", "stablehlo"},
                            op->getName().getDialectNamespace());
}

static bool isReturn(Operation *op) {
  return isStableHlo(op) && op->getName().stripDialect() == "return";
}

static LogicalResult refuse(Operation *op, const Twine &reason) {
  return emitError(op->getLoc())
         << "cannot import '" << op->getName() << "': " << reason;
}

static void replace(Operation *op, ValueRange results) {
  op->replaceAllUsesWith(results);
  op->erase();
}

static LogicalResult visitAll(ModuleOp module,
                              function_ref<LogicalResult(Operation *)> visit) {
  return failure(
      module.walk([&](Operation *op) { return WalkResult(visit(op)); })
          .wasInterrupted());
}

//===----------------------------------------------------------------------===//
// Annotations
//===----------------------------------------------------------------------===//

static DictionaryAttr withoutShardings(DictionaryAttr attributes) {
  return DictionaryAttr::get(
      attributes.getContext(),
      llvm::filter_to_vector(attributes, [](NamedAttribute attribute) {
        return !attribute.getName().strref().starts_with("sdy.");
      }));
}

/// Gives a collective whose groups name a mesh that mesh's axes.
static void copyMesh(Operation *op, SymbolTableCollection &symbols) {
  auto groups = op->getAttrOfType<OpaqueAttr>("replica_groups");
  StringRef name = groups ? groups.getAttrData().split('@').second : "";
  if (name.empty())
    return;
  name = name.split(',').first.trim("\" ");
  Operation *mesh = symbols.lookupNearestSymbolFrom(
      op->getParentOfType<ModuleOp>(), StringAttr::get(op->getContext(), name));
  if (mesh && mesh->hasAttr("mesh"))
    op->setAttr("mesh", mesh->getAttr("mesh"));
}

static void dropAnnotations(ModuleOp module) {
  SymbolTableCollection symbols;
  module.walk([&](Operation *op) {
    if (isStableHlo(op))
      copyMesh(op, symbols);
  });
  AttrTypeReplacer replacer;
  replacer.addReplacement(withoutShardings);
  replacer.addReplacement([](RankedTensorType type) -> Type {
    auto bounds = dyn_cast_if_present<OpaqueAttr>(type.getEncoding());
    return bounds && bounds.getDialectNamespace() == "stablehlo"
               ? RankedTensorType::get(type.getShape(), type.getElementType())
               : type;
  });
  module.walk([&](Operation *op) {
    if (getName(op) == "sdy.mesh" && op->use_empty())
      return op->erase();
    replacer.replaceElementsIn(op, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                               /*replaceTypes=*/true);
  });
}

//===----------------------------------------------------------------------===//
// Regions and calls
//===----------------------------------------------------------------------===//

/// Copies the ops of `body` in the place of `op`.
static void inlineAt(Operation *op, Block &body) {
  IRMapping mapping;
  mapping.map(body.getArguments(), op->getOperands());
  OpBuilder builder(op);
  for (Operation &nested : llvm::drop_end(body))
    builder.clone(nested, mapping);
  replace(op, llvm::map_to_vector(body.back().getOperands(), [&](Value result) {
            return mapping.lookupOrDefault(result);
          }));
}

/// jax.export wraps the ops of CHLO, and this one's decomposition is a sort. It
/// becomes the custom call that older versions wrapped it in.
static bool isWrappedTopK(Operation *op) {
  return getName(op) == "stablehlo.composite" &&
         op->getAttr("name") ==
             StringAttr::get(op->getContext(), "chlo.top_k") &&
         op->hasAttrOfType<DictionaryAttr>("composite_attributes");
}

/// Replaces the future of an async_start with the tensor that it promises.
static LogicalResult finishAtOnce(Operation *op) {
  Block *body = op->getNumRegions() == 1 ? &op->getRegion(0).front() : nullptr;
  if (!body || op->getNumResults() != 1 || body->back().getNumOperands() != 1 ||
      (body->getNumArguments() > 0 &&
       body->getArgumentTypes() != op->getOperandTypes()) ||
      !llvm::all_of(op->getUsers(), [](Operation *user) {
        return isStableHlo(user) &&
               user->getName().stripDialect() == "async_done";
      }))
    return refuse(op, "it must promise one tensor, and only to async_done");
  inlineAt(op, *body);
  return success();
}

/// Checks the terminators, and turns what only wraps code into that code.
static LogicalResult simplifyStructure(Operation *op) {
  if (!isStableHlo(op))
    return success();
  for (Region &region : op->getRegions())
    if (!region.hasOneBlock() || region.front().empty() ||
        !isReturn(&region.front().back()))
      return refuse(op, "a region does not end in stablehlo.return");

  OpBuilder builder(op);
  Operation *replacement = nullptr;
  if (isReturn(op)) {
    if (op->getNumResults() > 0 || op->getNumRegions() > 0 || op->getNextNode())
      return refuse(op, "it must only give the results of its block");
    if (isa<func::FuncOp>(op->getParentOp()))
      replacement =
          func::ReturnOp::create(builder, op->getLoc(), op->getOperands());
  } else if (isWrappedTopK(op)) {
    replacement = builder.create(
        op->getLoc(), builder.getStringAttr("stablehlo.custom_call"),
        op->getOperands(), op->getResultTypes(),
        {{"call_target_name", builder.getStringAttr("mhlo.topk")},
         {"mhlo.attributes", op->getAttr("composite_attributes")}});
  } else if (getName(op) == "stablehlo.composite") {
    auto name = op->getAttrOfType<FlatSymbolRefAttr>("decomposition");
    auto callee =
        name ? SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(op, name)
             : func::FuncOp();
    if (!callee || callee.getFunctionType() !=
                       builder.getFunctionType(op->getOperandTypes(),
                                               op->getResultTypes()))
      return refuse(op, "its decomposition must be a function of its own type");
    replacement =
        func::CallOp::create(builder, op->getLoc(), callee, op->getOperands());
  } else if (getName(op) == "sdy.manual_computation" ||
             getName(op) == "sdy.named_computation") {
    if (op->getNumRegions() != 1 ||
        op->getRegion(0).getArgumentTypes() != op->getOperandTypes() ||
        op->getRegion(0).front().back().getOperandTypes() !=
            op->getResultTypes())
      return refuse(op,
                    "it is for several devices; export the program for one");
    inlineAt(op, op->getRegion(0).front());
  } else if (getName(op) == "stablehlo.async_start") {
    return finishAtOnce(op);
  }
  if (!replacement)
    return success();
  replace(op, replacement->getResults());
  return verify(replacement);
}

namespace {
/// JAX makes a function of each call of jax.numpy. Inlined, its constants,
/// broadcasts and extents are seen on both sides, and a body has no calls.
class Inliner {
public:
  explicit Inliner(ModuleOp module);

  void run();

private:
  func::FuncOp getCallee(Operation *user, SymbolRefAttr name) {
    return symbols.lookupNearestSymbolFrom<func::FuncOp>(user, name);
  }
  void countUses(Operation *root, int64_t change);
  void inlineCallsOf(func::FuncOp function);

  ModuleOp module;
  SymbolTableCollection symbols;
  DenseMap<Operation *, int64_t> numUses;
  /// A function has an entry from its first visit, and a size after it.
  DenseMap<Operation *, std::optional<int64_t>> sizes;
  DenseSet<Operation *> drawing;
  SmallVector<Operation *> unused;
};
} // namespace

Inliner::Inliner(ModuleOp module) : module(module) { countUses(module, 1); }

void Inliner::countUses(Operation *root, int64_t change) {
  root->walk([&](Operation *op) {
    op->getAttrDictionary().walk([&](SymbolRefAttr name) {
      if (op != module)
        numUses[getCallee(op, name)] += change;
    });
  });
}

static bool isInlinable(func::FuncOp function) {
  return function.getBody().hasOneBlock() && !function.getNoInline() &&
         isa<func::ReturnOp>(function.front().back()) &&
         llvm::none_of(function->getDiscardableAttrs(),
                       [](NamedAttribute mark) {
                         return mark.getName().strref().starts_with("vmap.");
                       });
}

void Inliner::inlineCallsOf(func::FuncOp function) {
  if (!sizes.try_emplace(function).second)
    return;
  function.walk([&](func::CallOp call) {
    func::FuncOp callee = getCallee(call, call.getCalleeAttr());
    if (!callee || !isInlinable(callee))
      return;
    inlineCallsOf(callee);
    std::optional<int64_t> size = sizes[callee];
    bool isLastUse = callee.isPrivate() && numUses[callee] == 1;
    if (!size ||
        (*size > kMaxCopiedOps && !isLastUse && !drawing.contains(callee)))
      return;
    inlineAt(call, callee.front());
    --numUses[callee];
    if (isLastUse)
      unused.push_back(callee);
    else
      countUses(callee, 1);
  });
  int64_t size = 0;
  function.walk([&](Operation *op) {
    ++size;
    if (hlo::isUnnumberedDraw(op))
      drawing.insert(function);
  });
  sizes[function] = size;
}

void Inliner::run() {
  module.walk([&](func::FuncOp function) { inlineCallsOf(function); });
  for (Operation *function : unused)
    function->erase();
}

/// JAX repeats whatever its user computes twice, and leaves it to XLA to
/// notice. Upstream's CSE cannot know that these ops have no effects.
static void mergeDuplicates(Block *block) {
  DenseMap<llvm::hash_code, Operation *> seen;
  for (Operation &op : llvm::make_early_inc_range(*block)) {
    if (!isStableHlo(&op) || op.getNumResults() == 0 || op.getNumRegions() > 0)
      continue;
    llvm::hash_code hash = OperationEquivalence::computeHash(
        &op, OperationEquivalence::directHashValue,
        OperationEquivalence::ignoreHashValue,
        OperationEquivalence::IgnoreLocations);
    Operation *first = seen.try_emplace(hash, &op).first->second;
    if (first != &op && OperationEquivalence::isEquivalentTo(
                            first, &op, OperationEquivalence::exactValueMatch,
                            nullptr, OperationEquivalence::IgnoreLocations))
      replace(&op, first->getResults());
  }
}

//===----------------------------------------------------------------------===//
// Tuples and tokens
//===----------------------------------------------------------------------===//

/// A token orders effects, and nothing that can be imported has any.
static bool isToken(Type type) {
  auto opaque = dyn_cast<OpaqueType>(type);
  return opaque && opaque.getDialectNamespace() == "stablehlo" &&
         opaque.getTypeData() == "token";
}

static bool isAggregate(Type type) {
  return isa<TupleType>(type) || isToken(type);
}

static SmallVector<Type> flatten(TypeRange types) {
  SmallVector<Type> leaves;
  for (Type type : types) {
    if (auto tuple = dyn_cast<TupleType>(type))
      leaves.append(flatten(tuple.getTypes()));
    else if (!isToken(type))
      leaves.push_back(type);
  }
  return leaves;
}

namespace {
/// Replaces each tuple with its tensors, and each token with nothing. Until its
/// users are rewritten, an aggregate is a cast of those.
class Flattener {
public:
  LogicalResult run(ModuleOp module);

private:
  /// Returns nothing if an aggregate comes from an op of another dialect.
  std::optional<Values> unpack(ValueRange values);
  void replaceWithLeaves(OpBuilder &builder, ValueRange values,
                         ValueRange leaves);
  void flattenArguments(Block &block);
  LogicalResult flattenOp(Operation *op);

  llvm::SetVector<Operation *> packs;
};
} // namespace

std::optional<Values> Flattener::unpack(ValueRange values) {
  Values leaves;
  for (Value value : values) {
    if (!isAggregate(value.getType()))
      leaves.push_back(value);
    else if (packs.contains(value.getDefiningOp()))
      llvm::append_range(leaves, value.getDefiningOp()->getOperands());
    else
      return std::nullopt;
  }
  return leaves;
}

void Flattener::replaceWithLeaves(OpBuilder &builder, ValueRange values,
                                  ValueRange leaves) {
  for (Value value : values) {
    Type type = value.getType();
    ValueRange own = leaves.take_front(flatten(type).size());
    leaves = leaves.drop_front(own.size());
    if (isAggregate(type)) {
      packs.insert(UnrealizedConversionCastOp::create(builder, value.getLoc(),
                                                      type, own));
      own = packs.back()->getResults();
    }
    value.replaceAllUsesWith(own.front());
  }
}

void Flattener::flattenArguments(Block &block) {
  if (llvm::none_of(block.getArgumentTypes(), isAggregate))
    return;
  unsigned count = block.getNumArguments();
  for (Type type : flatten(block.getArgumentTypes()))
    block.addArgument(type, block.getParentOp()->getLoc());
  auto builder = OpBuilder::atBlockBegin(&block);
  replaceWithLeaves(builder, block.getArguments().take_front(count),
                    block.getArguments().drop_front(count));
  block.eraseArguments(0, count);
}

LogicalResult Flattener::flattenOp(Operation *op) {
  auto function = dyn_cast<func::FuncOp>(op);
  if (!function && !isStableHlo(op) && !isa<func::CallOp, func::ReturnOp>(op))
    return success();
  for (Region &region : op->getRegions())
    if (!region.empty())
      flattenArguments(region.front());
  OpBuilder builder(op);
  if (function) {
    if (llvm::any_of(function.getArgumentTypes(), isAggregate))
      function.removeArgAttrsAttr();
    if (llvm::any_of(function.getResultTypes(), isAggregate))
      function.removeResAttrsAttr();
    function.setFunctionType(
        builder.getFunctionType(flatten(function.getArgumentTypes()),
                                flatten(function.getResultTypes())));
  }
  if (llvm::none_of(op->getOperandTypes(), isAggregate) &&
      llvm::none_of(op->getResultTypes(), isAggregate))
    return success();

  std::optional<Values> operands = unpack(op->getOperands());
  ValueRange leaves = operands ? ValueRange(*operands) : ValueRange();
  SmallVector<Type> types = flatten(op->getResultTypes());
  if (getName(op) == "stablehlo.get_tuple_element") {
    auto index = op->getAttrOfType<IntegerAttr>("index");
    auto tuple = op->getNumOperands() == 1
                     ? dyn_cast<TupleType>(op->getOperand(0).getType())
                     : TupleType();
    if (!operands || !index || !tuple || index.getValue().uge(tuple.size()))
      return refuse(op, "its index is not that of an element of a tuple");
    size_t position = index.getValue().getZExtValue();
    leaves = leaves.slice(flatten(tuple.getTypes().take_front(position)).size(),
                          flatten(tuple.getType(position)).size());
  } else if (operands &&
             !llvm::is_contained({"stablehlo.after_all",
                                  "stablehlo.create_token", "stablehlo.tuple"},
                                 getName(op))) {
    OperationState state(op->getLoc(), op->getName(), leaves, types,
                         op->getAttrDictionary().getValue());
    for (Region &region : op->getRegions())
      state.addRegion()->takeBody(region);
    leaves = builder.create(state)->getResults();
  }
  if (!operands || TypeRange(leaves) != TypeRange(types))
    return refuse(op, "its tuples do not hold what their types say");
  replaceWithLeaves(builder, op->getResults(), leaves);
  op->erase();
  return success();
}

LogicalResult Flattener::run(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
  for (Operation *op : ops)
    if (failed(flattenOp(op)))
      return failure();
  for (Operation *pack : packs)
    if (pack->use_empty())
      pack->erase();
  return success();
}

//===----------------------------------------------------------------------===//
// All steps
//===----------------------------------------------------------------------===//

static LogicalResult dequantize(Operation *op) {
  if (!isStableHlo(op))
    return success();
  if (const char *violation = hlo::findQuantizationFault(op))
    return refuse(op, violation);
  if (failed(hlo::dequantize(op)))
    return failure();
  // Between the casts that they now have, these only hand on floats.
  if (llvm::is_contained(
          {"stablehlo.uniform_dequantize", "stablehlo.uniform_quantize"},
          getName(op))) {
    OpBuilder builder(op);
    replace(op, builder
                    .create(op->getLoc(),
                            builder.getStringAttr("stablehlo.convert"),
                            op->getOperands(), op->getResultTypes())
                    ->getResults());
  }
  return success();
}

LogicalResult vmap::prepareStableHlo(ModuleOp module) {
  if (succeeded(visitAll(
          module, [](Operation *op) { return failure(isStableHlo(op)); })))
    return success();
  dropAnnotations(module);
  if (failed(visitAll(module, simplifyStructure)) ||
      failed(Flattener().run(module)) || failed(visitAll(module, dequantize)))
    return failure();
  Inliner(module).run();
  if (failed(hlo::numberDraws(module)))
    return failure();
  module.walk(mergeDuplicates);
  return success();
}
