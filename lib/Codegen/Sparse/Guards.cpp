//===- Guards.cpp - Checking the arrays of a sparse tensor ----------------===//
//
//   sparse_tensor.assemble (%positions, %coordinates), %values
//     ->  cf.assert (positions ascend, ...);  sparse_tensor.assemble ...
//
// The sparsifier's loops use positions and coordinates as addresses. Even their
// order matters: a loop that waits for a coordinate it has passed never ends.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Sparse/Sparse.h"
#include "IR/FormulaBuilder.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensorType.h"

using namespace mlir;
using namespace mlir::sparse_tensor;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
/// A list in a tensor or a buffer. It may be one column of a matrix.
struct List {
  Value array;
  std::optional<int64_t> column = std::nullopt;
};

/// The arrays of a sparse tensor. A level lacks those that are null.
struct Storage {
  SmallVector<List> positions, coordinates;
  List values;
};

class Guard : public FormulaBuilder {
public:
  Guard(Operation *op, Value sparse)
      : FormulaBuilder(op->getLoc(), op), name(op->getName()),
        type(getSparseTensorType(sparse)) {}

  /// Sorts out the operands of an assemble or a disassemble.
  Storage getStorage(ValueRange levels, Value values) const;
  Storage getStorage(Value sparse);
  Scalars getLevelSizes(Value sparse);

  void requireValid(const Storage &storage, ArrayRef<Scalar> sizes);
  void requireRoom(const Storage &from, const Storage &to);
  void requireWidths(const Storage &storage, ArrayRef<Scalar> sizes);
  void requireInside(ArrayRef<Scalar> coordinates, ArrayRef<Scalar> sizes);

private:
  void require(Scalar condition, const Twine &message) {
    cf::AssertOp::create(*this, condition.getValue(),
                         (name.getStringRef() + ": " + message).str());
  }
  Scalar getLength(const List &list) {
    return wrap(linalg::createOrFoldDimOp(*this, getLoc(), list.array, 0));
  }
  Scalar read(const List &list, Scalar at);
  Scalar checkPositions(const List &positions, Level level, Scalar numParents);
  void checkSegment(ArrayRef<List> tuple, Level first, ArrayRef<Scalar> sizes,
                    Scalar begin, Scalar end);

  OperationName name;
  SparseTensorType type;
};
} // namespace

Storage Guard::getStorage(ValueRange levels, Value values) const {
  Storage storage = {{}, {}, {values}};
  size_t taken = 0;
  for (auto [level, format] : llvm::enumerate(type.getLvlTypes())) {
    storage.positions.push_back(
        {format.isWithPosLT() ? levels[taken++] : Value()});
    // The last levels may share one matrix, with a column for each.
    if (level >= type.getAoSCOOStart())
      storage.coordinates.push_back(
          {levels.back(), level - type.getAoSCOOStart()});
    else
      storage.coordinates.push_back(
          {format.isWithCrdLT() ? levels[taken++] : Value()});
  }
  return storage;
}

Storage Guard::getStorage(Value sparse) {
  Storage storage = {{}, {}, {ToValuesOp::create(*this, sparse)}};
  for (auto [level, format] : llvm::enumerate(type.getLvlTypes())) {
    storage.positions.emplace_back();
    storage.coordinates.emplace_back();
    if (format.isWithPosLT())
      storage.positions.back() = {ToPositionsOp::create(*this, sparse, level)};
    if (format.isWithCrdLT())
      storage.coordinates.back() = {
          ToCoordinatesOp::create(*this, sparse, level)};
  }
  return storage;
}

Scalars Guard::getLevelSizes(Value sparse) {
  Scalars sizes;
  for (auto [level, size] : llvm::enumerate(type.getLvlShape()))
    sizes.push_back(ShapedType::isStatic(size)
                        ? constant(size, getIndexType())
                        : wrap(Value(LvlOp::create(*this, sparse, level))));
  return sizes;
}

/// The sparsifier takes narrow integers as unsigned.
Scalar Guard::read(const List &list, Scalar at) {
  Values indices = {at.materialize(*this, getIndexType())};
  if (list.column)
    indices.push_back(arith::ConstantIndexOp::create(*this, *list.column));
  Value entry =
      isa<TensorType>(list.array.getType())
          ? Value(tensor::ExtractOp::create(*this, list.array, indices))
          : memref::LoadOp::create(*this, list.array, indices);
  if (!entry.getType().isIndex())
    entry = arith::IndexCastUIOp::create(*this, getIndexType(), entry);
  return wrap(entry);
}

/// Returns the number of entries at `level`.
Scalar Guard::checkPositions(const List &positions, Level level,
                             Scalar numParents) {
  bool isLoose = type.isLooseCompressedLvl(level);
  Scalar count = isLoose ? numParents * 2 : numParents + 1;
  require(count <= getLength(positions), "there are too few positions");
  StringRef rule = "positions must start at 0 and never descend";
  if (!isLoose)
    require(read(positions, 0) == 0, rule);
  return loop(0, count, constant(0, getIndexType()),
              [&](Scalar i, ArrayRef<Scalar> previous) {
                Scalar position = read(positions, i);
                require(position >= previous[0], rule);
                return Scalars{position};
              })[0];
}

void Guard::requireInside(ArrayRef<Scalar> coordinates,
                          ArrayRef<Scalar> sizes) {
  for (auto [coordinate, size] : llvm::zip(coordinates, sizes)) {
    Scalar isBelow = coordinate < size;
    require(isBelow & (coordinate >= 0), "a coordinate is out of range");
  }
}

/// Checks the entries of one parent, in a level and the singletons after it.
void Guard::checkSegment(ArrayRef<List> tuple, Level first,
                         ArrayRef<Scalar> sizes, Scalar begin, Scalar end) {
  size_t numOrdered = 0;
  while (numOrdered < tuple.size() && type.isOrderedLvl(first + numOrdered))
    ++numOrdered;
  bool mayRepeat = numOrdered == 0 || !type.isUniqueLvl(first + numOrdered - 1);

  auto check = [&](Scalar at, ArrayRef<Scalar> previous) {
    Scalars coordinates;
    for (const List &list : tuple)
      coordinates.push_back(read(list, at));
    requireInside(coordinates, sizes.drop_front(first));
    coordinates.truncate(numOrdered);
    Scalar follows = constant(mayRepeat, getI1Type());
    for (auto [now, before] : llvm::reverse(llvm::zip(coordinates, previous))) {
      Scalar ascends = now > before;
      follows = select(now == before, follows, ascends);
    }
    require(follows, "coordinates must ascend, and repeat only in a level that "
                     "is nonunique");
    return coordinates;
  };
  loop(begin, end, Scalars(numOrdered, constant(-1, getIndexType())), check);
}

void Guard::requireValid(const Storage &storage, ArrayRef<Scalar> sizes) {
  Scalar count = constant(1, getIndexType());
  for (Level level = 0, next; level < type.getLvlRank(); level = next) {
    next = level + 1;
    if (type.isDenseLvl(level)) {
      Scalar product = count.to(getF64Type());
      require(product * sizes[level].to(getF64Type()) < 0x1p60,
              "the number of stored values overflows");
      count = count * sizes[level];
      continue;
    }
    while (next < type.getLvlRank() && type.isSingletonLvl(next))
      ++next;

    // A structured level has n entries for each parent, and no positions.
    const List &positions = storage.positions[level];
    int64_t n = type.isNOutOfMLvl(level) ? getN(type.getLvlType(level)) : 1;
    Scalar numParents = count;
    count = positions.array ? checkPositions(positions, level, numParents)
                            : numParents * n;
    auto tuple = ArrayRef(storage.coordinates).slice(level, next - level);
    for (const List &list : tuple)
      require(count <= getLength(list), "there are too few coordinates");
    loop(0, numParents, {}, [&](Scalar parent, ArrayRef<Scalar>) {
      if (type.isLooseCompressedLvl(level))
        parent = parent * 2;
      auto getBound = [&](Scalar at) {
        return positions.array ? read(positions, at) : at * n;
      };
      Scalar begin = getBound(parent);
      checkSegment(tuple, level, sizes, begin, getBound(parent + 1));
      return Scalars();
    });
  }
  require(count <= getLength(storage.values), "there are too few values");
}

void Guard::requireRoom(const Storage &from, const Storage &to) {
  auto fit = [&](ArrayRef<List> sources, ArrayRef<List> targets) {
    for (auto [source, target] : llvm::zip_equal(sources, targets)) {
      if (!source.array)
        continue;
      Scalar needed = getLength(source);
      require(needed <= getLength(target),
              "an output is too short for what is stored");
    }
  };
  fit(from.positions, to.positions);
  fit(from.coordinates, to.coordinates);
  fit(from.values, to.values);
}

void Guard::requireWidths(const Storage &storage, ArrayRef<Scalar> sizes) {
  auto isNarrow = [](unsigned width) { return width != 0 && width < 64; };
  for (auto [list, size] : llvm::zip(storage.coordinates, sizes)) {
    if (list.array && isNarrow(type.getPosWidth()))
      require(getLength(list) < int64_t(1) << type.getPosWidth(),
              "posWidth is too narrow for this many entries");
    if (list.array && isNarrow(type.getCrdWidth()))
      require(size <= int64_t(1) << type.getCrdWidth(),
              "crdWidth is too narrow for these extents");
  }
}

/// Returns whether `op` builds a tensor from entries whose order is unchecked.
static bool takesAnyOrder(Operation *op) {
  if (auto load = dyn_cast<LoadOp>(op))
    return load.getHasInserts();
  auto mayRepeat = [](Value operand) {
    if (!isSparse(operand))
      return false;
    SparseTensorType type = getSparseTensorType(operand);
    return !type.isAllOrdered() || !type.isUniqueLvl(type.getLvlRank() - 1);
  };
  return isa<ConcatenateOp, ConvertOp, ReorderCOOOp, tensor::CollapseShapeOp,
             tensor::ExpandShapeOp, tensor::ReshapeOp>(op) &&
         isSparse(op->getResult(0)) &&
         llvm::any_of(op->getOperands(), mayRepeat);
}

LogicalResult codegen::guardInputs(Operation *op) {
  auto assemble = dyn_cast<AssembleOp>(op);
  auto disassemble = dyn_cast<DisassembleOp>(op);
  auto insert = dyn_cast<tensor::InsertOp>(op);
  if (!assemble && !disassemble && !takesAnyOrder(op) &&
      !(insert && isSparse(insert)))
    return success();
  Value sparse =
      disassemble ? disassemble.getTensor() : Value(op->getResult(0));
  if (getSparseTensorType(sparse).getBatchLvlRank() > 0)
    return op->emitOpError("has a batch level; use dense levels, or a map");

  Guard guard(op, sparse);
  if (assemble) {
    guard.requireValid(
        guard.getStorage(assemble.getLevels(), assemble.getValues()),
        guard.getLevelSizes(sparse));
  } else if (disassemble) {
    guard.requireRoom(guard.getStorage(sparse),
                      guard.getStorage(disassemble.getOutLevels(),
                                       disassemble.getOutValues()));
  } else if (insert) {
    Scalars coordinates, sizes;
    for (auto [axis, index] : llvm::enumerate(insert.getIndices())) {
      coordinates.push_back(guard.wrap(index));
      sizes.push_back(guard.wrap(getSize(guard, insert.getDest(), axis)));
    }
    guard.requireInside(coordinates, sizes);
  } else {
    // Only in the result can the order be seen.
    guard.setInsertionPointAfter(op);
    Storage storage = guard.getStorage(sparse);
    guard.requireValid(storage, guard.getLevelSizes(sparse));
  }
  return success();
}

void codegen::guardWidths(LoadOp op) {
  Guard guard(op, op);
  guard.setInsertionPointAfter(op);
  Storage storage = guard.getStorage(op);
  guard.requireWidths(storage, guard.getLevelSizes(op));
}
