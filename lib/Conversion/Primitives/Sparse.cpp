//===- Sparse.cpp - Lowering sparse matrices ------------------------------===//

#include "Conversion/Primitives/Indexing.h"
#include "VmapDialect/IR/GatherOps.h"
#include "VmapDialect/IR/ScatterOps.h"
#include "VmapDialect/IR/SparseOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::sparse_tensor;
using namespace mlir::vmap;

static LevelType getLevel(LevelFormat format, bool isOrdered, bool isUnique) {
  return *buildLevelType(format, isOrdered, isUnique);
}

static RankedTensorType getSparseType(ArrayRef<int64_t> shape, Type elementType,
                                      ArrayRef<LevelType> levels) {
  return RankedTensorType::get(
      shape, elementType,
      SparseTensorEncodingAttr::get(elementType.getContext(), levels));
}

using EntryFn = function_ref<Scalars(Scalar row, Scalar column, Scalar value,
                                     ArrayRef<Scalar> carried)>;

/// Folds `fn` over the entries of one example, in the order of their storage.
/// `arrays` are its pointers and columns, of type index, and its values.
static Values forEachEntry(Lowering &b, ArrayRef<int64_t> shape,
                           ValueRange arrays, ValueRange inits, EntryFn fn) {
  auto type = getSparseType(
      {computeProduct(shape.drop_back()), shape.back()},
      getTensorType(arrays.back()).getElementType(),
      {LevelFormat::Dense, getLevel(LevelFormat::Compressed,
                                    /*isOrdered=*/false, /*isUnique=*/true)});
  Value matrix = AssembleOp::create(b, type, arrays.drop_back(), arrays.back());
  // The callback gets `b` itself, moved into the region.
  auto visit = [&](OpBuilder &, Location, ValueRange at, Value value,
                   ValueRange carried) {
    auto wrap = [&](Value each) { return b.wrap(each); };
    Scalars next = fn(wrap(at[0]), wrap(at[1]), wrap(value),
                      llvm::map_to_vector(carried, wrap));
    sparse_tensor::YieldOp::create(
        b, llvm::map_to_vector(next, std::mem_fn(&Scalar::getValue)));
  };
  return ForeachOp::create(b, matrix, inits, visit).getResults();
}

/// Returns the indices in a stack of `shape` of an element in its `row`.
static Scalars locate(ArrayRef<int64_t> shape, Scalar row, Scalar column) {
  Scalars indices = {column};
  for (int64_t extent : llvm::reverse(shape.drop_back().drop_front())) {
    indices.push_back(row % std::max<int64_t>(extent, 1));
    row = row / std::max<int64_t>(extent, 1);
  }
  indices.push_back(row);
  return Scalars(llvm::reverse(indices));
}

template <typename OpT>
static Values getArrays(OpT op, Lowering &b, Value values) {
  return {b.convert(op.getRowPointers(), b.getIndexType()),
          b.convert(op.getColumns(), b.getIndexType()), values};
}

static Value lowerCsrToDense(CsrToDenseOp op, Lowering &b) {
  Type type = getComputeType(op.getType().getElementType());
  Value zeros = createFilled(b, b.getResultSizes(), 0, type);
  if (isStaticallyEmpty(op.getColumns()))
    return zeros;
  auto add = [&](Scalar row, Scalar column, Scalar x, ArrayRef<Scalar> dense) {
    Scalars at = locate(op.getShape(), row, column);
    Scalar sum = b.extract(dense[0].getValue(), at);
    return Scalars{b.wrap(b.insert(sum + x.to(type), dense[0].getValue(), at))};
  };
  return b.forEachExample(op.getBatchRank(), getArrays(op, b, op.getValues()),
                          zeros, [&](ValueRange arrays, ValueRange dense) {
                            return forEachEntry(b, op.getShape(), arrays, dense,
                                                add);
                          })[0];
}

static Value lowerCsrToCoo(CsrToCooOp op, Lowering &b) {
  Value extents =
      arith::ConstantOp::create(b, b.getI64TensorAttr(op.getShape()));
  Value spare = b.broadcast(b.convert(extents, op.getType().getElementType()),
                            b.getResultSizes());
  auto list = [&](Scalar row, Scalar column, Scalar, ArrayRef<Scalar> state) {
    Value indices = state[0].getValue();
    for (auto [axis, index] :
         llvm::enumerate(locate(op.getShape(), row, column)))
      indices = b.insert(index, indices, {state[1], axis});
    return Scalars{b.wrap(indices), state[1] + 1};
  };
  // The values are not read, so the columns stand in for them.
  Value values = b.convert(op.getColumns(), b.getI64Type());
  return b.forEachExample(op.getBatchRank(), getArrays(op, b, values), spare,
                          [&](ValueRange arrays, ValueRange indices) -> Values {
                            Value first =
                                b.constant(0, b.getIndexType()).getValue();
                            return {forEachEntry(b, op.getShape(), arrays,
                                                 {indices[0], first}, list)[0]};
                          })[0];
}

/// Returns the elements of `input` at `indices`, as a matrix of coordinates.
static Value collectEntries(Lowering &b, Value input, Value indices) {
  int64_t rank = getRank(input);
  Sizes sizes = getSizes(b, input);
  Value rows = mergeAxes(b, input, 0, rank - 1);
  auto [shape, dynamicSizes] = decomposeMixedValues(getSizes(b, rows));
  auto type = getSparseType(shape, getTensorType(input).getElementType(),
                            {getLevel(LevelFormat::Compressed,
                                      /*isOrdered=*/false, /*isUnique=*/false),
                             getLevel(LevelFormat::Singleton,
                                      /*isOrdered=*/false, /*isUnique=*/true)});

  auto append = [&](Scalar entry, ArrayRef<Scalar> matrix) {
    Scalar row = b.constant(0, b.getIndexType()), column = row;
    Scalar isInside = b.constant(true, b.getI1Type());
    for (auto [axis, size] : llvm::enumerate(sizes)) {
      column = b.extract(indices, {entry, axis}).to(b.getIndexType());
      isInside = isInside & (column >= 0);
      isInside = isInside & (column < b.wrap(size));
      if (axis + 1 < sizes.size())
        row = row * b.wrap(size) + column;
    }
    auto insert = [&]() -> Scalars {
      return {b.wrap(b.insert(b.extract(rows, {row, column}),
                              matrix[0].getValue(), {row, column}))};
    };
    return b.when(isInside, insert, matrix);
  };
  Value empty = tensor::EmptyOp::create(b, type, dynamicSizes);
  Scalars built =
      b.loop(0, b.wrap(getSize(b, indices, 0)), b.wrap(empty), append);
  return LoadOp::create(b, built[0].getValue(), /*hasInserts=*/true);
}

static Values lowerDenseToCsr(DenseToCsrOp op, Lowering &b) {
  Type index = b.getIndexType();
  Values zeros = {createFilled(b, b.getResultSizes(0), 0, index),
                  createFilled(b, b.getResultSizes(1), 0, index),
                  createFilled(b, b.getResultSizes(2), 0,
                               op.getInput().getType().getElementType())};
  if (isStaticallyEmpty(op.getIndices()))
    return zeros;
  auto compress = [&](ValueRange inputs, ValueRange arrays) -> Values {
    Value entries = collectEntries(b, inputs[0], inputs[1]);
    RankedTensorType type = getTensorType(entries);
    Value matrix = ConvertOp::create(
        b,
        getSparseType(type.getShape(), type.getElementType(),
                      {LevelFormat::Dense,
                       getLevel(LevelFormat::Compressed, /*isOrdered=*/true,
                                /*isUnique=*/false)}),
        entries);
    ValueRange levels = arrays.drop_back();
    return DisassembleOp::create(b, levels.getTypes(), arrays.back().getType(),
                                 TypeRange{index, index}, index, matrix, levels,
                                 arrays.back())
        ->getResults()
        .take_front(arrays.size());
  };
  return b.forEachExample(op.getBatchRank(), {op.getInput(), op.getIndices()},
                          zeros, compress);
}

static Value lowerSegmentMean(SparseSegmentMeanOp op, Lowering &b) {
  int64_t batchRank = op.getBatchRank();
  auto sumSegments = [&](Value terms) -> Value {
    return SegmentReduceOp::create(b, terms, op.getSegmentIds(),
                                   op.getNumSegments(), "sum", batchRank);
  };
  Value rows = GatherOp::create(b, op.getInput(), op.getIndices(), /*axis=*/0,
                                /*batch_dims=*/0, batchRank);
  Value sums = sumSegments(
      b.convert(rows, getComputeType(op.getType().getElementType())));
  Value counts = sumSegments(
      createFilled(b, getSizes(b, op.getSegmentIds()), 1, b.getI64Type()));
  counts = insertUnitAxes(
      b, counts, llvm::to_vector(llvm::seq(batchRank + 1, getRank(op))));
  return b.map({sums, counts}, [](Scalar sum, Scalar count) {
    return sum / max(count, 1).to(sum.getType());
  });
}

void vmap::populateSparseLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerCsrToDense);
  addLowering(patterns, lowerCsrToCoo);
  addLowering(patterns, lowerDenseToCsr);
  addLowering(patterns, lowerSegmentMean);
}
