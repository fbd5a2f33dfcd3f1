//===- Collectives.cpp - StableHLO's collectives, on one device -----------===//

#include "Import/StableHLO/Tensors.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

/// Returns the first group of each match of `pattern` in `text`.
static SmallVector<StringRef> findAll(StringRef pattern, StringRef text) {
  llvm::Regex regex(pattern);
  SmallVector<StringRef> found, match;
  for (; regex.match(text, &match);
       text = text.substr(match[0].end() - text.begin()))
    found.push_back(match[1]);
  return found;
}

/// Checks groups that are given as axes of a mesh, which stands there or was
/// copied to the op. Returns whether that mesh is of one device.
static bool checkMeshAxes(HloOp op) {
  std::string groups = op.getText("replica_groups");
  std::string mesh = op.getAttr("mesh") ? op.getText("mesh") : groups;
  llvm::erase(groups, '"');
  llvm::erase(mesh, '"');
  op.checkAttr(op.getAttr("mesh") ||
                   StringRef(groups).starts_with("mesh=#stablehlo.mesh<"),
               "replica_groups");
  // An axis is `<name=a,size=1>` in StableHLO's mesh, and `a=1` in Shardy's.
  llvm::StringSet<> unused(llvm::from_range,
                           findAll("([^][<,=]+)(,size)?=[0-9]", mesh));
  for (StringRef axis : findAll("axis_ref<name=([^,>]*)", groups))
    op.checkAttr(unused.erase(axis), "replica_groups");
  return llvm::all_of(findAll("=([0-9]+)", mesh),
                      [](StringRef size) { return size == "1"; });
}

/// Also checks the attributes that say which devices take part.
static bool checkOneDevice(HloOp op) {
  auto module = op->getParentOfType<ModuleOp>();
  auto isOne = [&](StringRef name) {
    auto count = module->getAttrOfType<IntegerAttr>(name);
    return !count || count.getValue().isOne();
  };
  auto groups = op->getAttrOfType<ElementsAttr>("replica_groups");
  op.check(isOne("mhlo.num_replicas") && isOne("mhlo.num_partitions") &&
               (groups ? groups.size() <= 1
                       : !op.getAttr("replica_groups") || checkMeshAxes(op)),
           "it is for several devices; export the program for one");
  if (groups)
    op.checkAttr(groups.getShapedType().getRank() == 2 &&
                     llvm::all_of(op.getInts("replica_groups"),
                                  [](int64_t id) { return id == 0; }),
                 "replica_groups");
  Ints channel;
  if (op.getAttr("channel_handle"))
    channel = op.getFields("channel_handle", {"handle", "type"})["handle"];
  return op.check(
      !isa_and_present<UnitAttr>(op.getAttr("use_global_device_ids")) ||
          (channel.size() == 1 && channel[0] > 0),
      "use_global_device_ids needs a channel above 0");
}

static Values convertAlone(HloOp op, Importer &b) {
  checkOneDevice(op);
  op.checkSigns(op.getOperands().getTypes());
  return llvm::map_to_vector(op.getOperands(),
                             [&](Value operand) { return b.read(operand); });
}

/// For an op whose attributes `axes` each name an axis of every operand.
static Values buildInGroup(HloOp op, ArrayRef<StringRef> axes = {}) {
  Importer &b = op.getBuilder();
  checkOneDevice(op);
  op.checkAttr(bool(op.getAttr("replica_groups")), "replica_groups");
  for (Value operand : op.getOperands())
    for (StringRef axis : axes)
      op.getAxis(axis, getRank(operand));
  if (op->getNumRegions() == 0)
    return convertAlone(op, b);
  Values promoted;
  for (auto [operand, result] : llvm::zip(op.getOperands(), op->getResults())) {
    op.checkSameElements({op->getResult(0), result});
    promoted.push_back(promoteFor(op, op->getRegion(0), operand)[0]);
  }
  op.check(promoted.size() == op.getOperands().size(),
           "it needs a result for each operand");
  return promoted;
}

// The only device is the root, even if a last operand says which is.
static Values convertRooted(HloOp op, Importer &b) {
  Attribute isDynamic = op.getAttr("has_dynamic_root");
  return buildInGroup(
      op.dropOperands(isDynamic && isDynamic != b.getBoolAttr(false)));
}

static Values convertAllToAll(HloOp op, Importer &) {
  Values results = buildInGroup(op, {"split_dimension", "concat_dimension"});
  op.check(op.getInt("split_count") == 1,
           "split_count must be the number of devices in a group");
  return results;
}

// A device to which nothing is sent gets zeros.
static Value convertPermute(HloOp op, Importer &b) {
  Value sent = convertAlone(op, b)[0];
  Ints pairs = op.getInts("source_target_pairs");
  auto table = op->getAttrOfType<ElementsAttr>("source_target_pairs");
  op.checkAttr(pairs.empty() || (pairs == Ints{0, 0} && table &&
                                 table.getShapedType().getShape() ==
                                     ArrayRef<int64_t>{1, 2}),
               "source_target_pairs");
  if (op.failed() || !pairs.empty())
    return sent;
  return buildSplat(b, traceSizes(b, op[0]),
                    buildZero(b, Numbers(op[0]).getType()));
}

static Value convertDeviceId(HloOp op, Importer &b) {
  checkOneDevice(op);
  op.checkSigns(b.getIntegerType(32, /*isSigned=*/false));
  return rewrap(b, b.constant(0, b.getI32Type()));
}

void hlo::addCollectives(Catalog &catalog) {
  constexpr int some = Arity::atLeast(1);
  auto inGroup = [](HloOp op, Importer &) { return buildInGroup(op); };
  auto along = [](StringRef axis) {
    return [=](HloOp op, Importer &) { return buildInGroup(op, axis); };
  };
  catalog.add("@SPMDFullToShardShape", {}, convertAlone);
  catalog.add("@SPMDShardToFullShape", {}, convertAlone);
  catalog.add("stablehlo.all_gather", {some, some}, along("all_gather_dim"));
  catalog.add("stablehlo.all_reduce", {some, some, 1}, inGroup);
  catalog.add("stablehlo.all_to_all", {some, some}, convertAllToAll);
  catalog.add("stablehlo.collective_broadcast", {some, some}, convertRooted);
  catalog.add("stablehlo.collective_permute", {}, convertPermute);
  catalog.add("stablehlo.collective_reduce", {some, some, 1}, convertRooted);
  catalog.add("stablehlo.cross-replica-sum", {}, inGroup);
  catalog.add("stablehlo.partition_id", {0}, convertDeviceId);
  catalog.add("stablehlo.reduce_scatter", {1, 1, 1},
              along("scatter_dimension"));
  catalog.add("stablehlo.replica_id", {0}, convertDeviceId);
}
