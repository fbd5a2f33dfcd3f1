//===- Partition.cpp - Cuts a module into several -------------------------===//

#include "Execution/Partition.h"

#include "Codegen/Target/CostModel.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <map>

using namespace llvm;
using mlir::vmap::Bitcode;
namespace cost = mlir::vmap::codegen::cost;

using Group = SmallPtrSet<GlobalValue *, 8>;

/// Returns roughly how many instructions of the machine `function` will have.
static int64_t estimateLength(Function &function) {
  int64_t length = 0;
  for (Instruction &instruction : instructions(function)) {
    auto *vector = dyn_cast<FixedVectorType>(instruction.getType());
    length +=
        vector ? divideCeil(vector->getNumElements(), cost::kTypicalLanes) : 1;
  }
  return length;
}

/// Groups the functions of `module`, from the longest down.
static std::vector<Group> groupFunctions(Module &module) {
  std::multimap<int64_t, Function *, std::greater<>> functions;
  for (Function &function : module)
    if (!function.isDeclaration())
      functions.emplace(estimateLength(function), &function);

  int64_t left = sum_of(make_first_range(functions));
  int64_t enough =
      std::max(cost::kMinInstructionsPerObject, left / cost::kMaxObjects);
  std::vector<Group> groups(1);
  int64_t taken = 0;
  for (auto [size, function] : functions) {
    if (taken >= enough && 2 * left >= enough) {
      groups.emplace_back();
      taken = 0;
    }
    groups.back().insert(function);
    taken += size;
    left -= size;
  }
  return groups;
}

/// Shows the local symbols to the other objects, under names that no C library
/// has.
static void shareLocals(Module &module) {
  for (GlobalObject &global : module.global_objects()) {
    if (!global.hasLocalLinkage())
      continue;
    if (!global.getName().starts_with("vmap."))
      global.setName("vmap." + global.getName().str());
    global.setLinkage(GlobalValue::ExternalLinkage);
    global.setVisibility(GlobalValue::HiddenVisibility);
  }
}

/// The JIT may put two objects too far apart for a relative address.
static void reachThroughTables(Module &module) {
  for (GlobalObject &global : module.global_objects()) {
    if (!global.isDeclaration())
      continue;
    global.setVisibility(GlobalValue::DefaultVisibility);
    global.setDSOLocal(false);
  }
}

static Bitcode extract(Module &module, const Group &group) {
  ValueToValueMapTy mapping;
  std::unique_ptr<Module> part =
      CloneModule(module, mapping, [&](const GlobalValue *global) {
        return group.contains(global);
      });
  reachThroughTables(*part);
  for (GlobalValue *function : group)
    cast<Function>(function)->deleteBody();

  Bitcode bitcode;
  raw_svector_ostream stream(bitcode);
  WriteBitcodeToFile(*part, stream);
  return bitcode;
}

std::vector<Bitcode> mlir::vmap::partition(Module &module) {
  std::vector<Group> groups = groupFunctions(module);
  if (groups.size() == 1)
    return {};
  shareLocals(module);
  std::vector<Bitcode> others;
  for (const Group &group : drop_begin(groups))
    others.push_back(extract(module, group));
  reachThroughTables(module);
  return others;
}
