//===- LaneBuilder.cpp - Addresses and memory accesses of SIMD lanes ------===//

#include "Codegen/CPU/LaneBuilder.h"

#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Buffers.h"
#include "IR/Scalar.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

Value LaneBuilder::broadcast(Value scalar) {
  if (isa<VectorType>(scalar.getType()))
    return scalar;
  if (isa<ComplexType>(scalar.getType())) {
    Value re = broadcast(builder.createOrFold<complex::ReOp>(scalar));
    return interleave(re,
                      broadcast(builder.createOrFold<complex::ImOp>(scalar)));
  }
  return builder.createOrFold<vector::BroadcastOp>(
      VectorType::get(lanes, scalar.getType()), scalar);
}

Value LaneBuilder::buildZeros(Type element) {
  return arith::ConstantOp::create(
      builder, builder.getZeroAttr(VectorType::get(lanes, element)));
}

SmallVector<Value> LaneBuilder::buildZeros(TypeRange elements) {
  return llvm::map_to_vector(elements,
                             [&](Type element) { return buildZeros(element); });
}

Value LaneBuilder::getMask(Value mask) {
  return mask ? mask : broadcast(arith::ConstantIntOp::create(builder, 1, 1));
}

Value LaneBuilder::interleave(Value even, Value odd) {
  return vector::InterleaveOp::create(builder, even, odd);
}

Value LaneBuilder::takePart(Value pairs, int64_t part) {
  return vector::DeinterleaveOp::create(builder, pairs).getResult(part);
}

Value LaneBuilder::buildSteps(int64_t stride, Type element) {
  SmallVector<Attribute> steps;
  for (int64_t lane : llvm::seq(lanes))
    steps.push_back(builder.getIntegerAttr(element, lane * stride));
  return arith::ConstantOp::create(
      builder, DenseElementsAttr::get(VectorType::get(lanes, element), steps));
}

LaneIndex LaneBuilder::buildEvenlySpaced(Value first, int64_t stride) {
  return {builder.createOrFold<arith::AddIOp>(
              broadcast(first), buildSteps(stride, first.getType())),
          first, stride};
}

LaneIndex LaneBuilder::add(const LaneIndex &lhs, const LaneIndex &rhs) {
  if (!lhs.first || !rhs.first)
    return {builder.createOrFold<arith::AddIOp>(lhs.vector, rhs.vector)};
  return buildEvenlySpaced(
      builder.createOrFold<arith::AddIOp>(lhs.first, rhs.first),
      lhs.stride + rhs.stride);
}

LaneIndex LaneBuilder::multiply(const LaneIndex &index, OpFoldResult factor) {
  Value scalar =
      getValueOrCreateConstantIndexOp(builder, builder.getLoc(), factor);
  std::optional<int64_t> constant = getConstantIntValue(factor);
  // Small factors keep every stride far from overflowing.
  bool staysEven =
      index.stride == 0 ||
      (constant && llvm::isInt<28>(*constant) && llvm::isInt<28>(index.stride));
  if (!index.first || !staysEven)
    return {
        builder.createOrFold<arith::MulIOp>(index.vector, broadcast(scalar))};
  return buildEvenlySpaced(
      builder.createOrFold<arith::MulIOp>(index.first, scalar),
      index.stride * constant.value_or(0));
}

/// Returns a scalar and a vector that add up to `position`. With 32-bit offsets
/// a gather takes half as many instructions.
std::pair<Value, Value> LaneBuilder::splitForGather(const LaneIndex &position) {
  if (position.first && llvm::isInt<32>(position.stride * lanes))
    return {position.first, buildSteps(position.stride, builder.getI32Type())};
  return {position.base ? position.base
                        : arith::ConstantIndexOp::create(builder, 0),
          position.vector};
}

/// An `i1` takes a byte in a buffer, but a bit in a vector.
Value LaneBuilder::viewBitsAsBytes(Value buffer) {
  auto type = cast<MemRefType>(buffer.getType());
  return UnrealizedConversionCastOp::create(
             builder, Type(type.clone(builder.getI8Type())), buffer)
      .getResult(0);
}

/// Returns the access of twice the lanes that one to complex numbers comes to.
std::tuple<Value, LaneIndex, Value>
LaneBuilder::viewAsParts(Value buffer, const LaneIndex &position, Value mask) {
  Type part = cast<ComplexType>(getElementTypeOrSelf(buffer)).getElementType();
  Value address =
      buildPointer(builder, buffer, arith::ConstantIndexOp::create(builder, 0));
  FlatBuffer parts(builder,
                   buildView(builder, address, MemRefType::get(2, part), {}));
  // Twice an offset of 32 bits need not fit them.
  LaneIndex wide = position;
  if (!getElementTypeOrSelf(wide.vector).isIndex())
    wide.vector = arith::IndexCastOp::create(
        builder, VectorType::get(lanes, builder.getIndexType()), wide.vector);
  if (wide.base)
    wide = add(wide, buildEvenlySpaced(wide.base, 0));
  LaneIndex re = multiply(wide, builder.getIndexAttr(2));
  LaneIndex im =
      add(re, buildEvenlySpaced(arith::ConstantIndexOp::create(builder, 1), 0));
  LaneIndex both = {interleave(re.vector, im.vector),
                    position.stride == 1 ? re.first : nullptr, /*stride=*/1};
  return {parts.elements, both, mask ? interleave(mask, mask) : nullptr};
}

/// Loads all of the span that the lanes cover, and picks their elements.
Value LaneBuilder::loadShuffled(Value buffer, const LaneIndex &position,
                                Value mask) {
  SmallVector<int64_t> spread(lanes * position.stride, /*Value=*/lanes), picked;
  for (int64_t lane : llvm::seq(lanes)) {
    spread[lane * position.stride] = lane;
    picked.push_back(lane * position.stride);
  }
  Value wideMask = vector::ShuffleOp::create(
      builder, getMask(mask), buildZeros(builder.getI1Type()), spread);
  Value wide = LaneBuilder(builder, spread.size())
                   .load(buffer, {nullptr, position.first, 1}, wideMask);
  return vector::ShuffleOp::create(builder, wide, wide, picked);
}

Value LaneBuilder::buildIndex(const LaneIndex &position, int64_t lane) {
  return builder.createOrFold<arith::AddIOp>(
      position.first,
      arith::ConstantIndexOp::create(builder, lane * position.stride));
}

/// At a known stride, that is faster than a gather.
Value LaneBuilder::loadOneByOne(Value buffer, const LaneIndex &position) {
  SmallVector<Value> elements;
  for (int64_t lane : llvm::seq(lanes))
    elements.push_back(
        memref::LoadOp::create(builder, buffer, buildIndex(position, lane)));
  return vector::FromElementsOp::create(
      builder, VectorType::get(lanes, elements.front().getType()), elements);
}

/// Returns how many lanes `mask` starts with, if it has a constant number.
static std::optional<int64_t> getKnownCount(Value mask) {
  auto prefix = mask ? mask.getDefiningOp<vector::CreateMaskOp>() : nullptr;
  return prefix ? getConstantIntValue(prefix.getOperand(0)) : std::nullopt;
}

/// Nothing has just been stored to such a buffer.
static bool isArgument(Value buffer) {
  while (isa_and_present<ViewLikeOpInterface, memref::ExtractStridedMetadataOp>(
      buffer.getDefiningOp()))
    buffer = buffer.getDefiningOp()->getOperand(0);
  return isa<BlockArgument>(buffer) &&
         isa<FunctionOpInterface>(buffer.getParentBlock()->getParentOp());
}

/// Cuts the first `count` lanes into powers of two. A load that is cut as the
/// store before it was need not wait for that to reach the cache.
void LaneBuilder::forEachPiece(
    const LaneIndex &position, int64_t count,
    function_ref<void(Value, int64_t, int64_t)> visit) {
  for (int64_t done = 0, size; done < count; done += size) {
    size = llvm::bit_floor<uint64_t>(count - done);
    visit(buildIndex(position, done), done, size);
  }
}

Value LaneBuilder::load(Value buffer, const LaneIndex &position, Value mask) {
  Type element = getElementTypeOrSelf(buffer);
  if (isa<ComplexType>(element)) {
    auto [parts, both, active] = viewAsParts(buffer, position, mask);
    return LaneBuilder(builder, 2 * lanes).load(parts, both, active);
  }
  auto type = VectorType::get(lanes, element);
  if (element.isInteger(1))
    return arith::TruncIOp::create(
        builder, type, load(viewBitsAsBytes(buffer), position, mask));

  if (!position.first || position.stride < 0 ||
      position.stride > cost::kMaxShuffledStride) {
    if (position.first && !mask)
      return loadOneByOne(buffer, position);
    auto [base, offsets] = splitForGather(position);
    return vector::GatherOp::create(builder, type, buffer, base, offsets,
                                    getMask(mask), buildZeros(element));
  }
  if (position.stride == 0)
    return broadcast(memref::LoadOp::create(builder, buffer, position.first));
  if (position.stride > 1)
    return loadShuffled(buffer, position, mask);
  if (!mask)
    return vector::LoadOp::create(builder, type, buffer, position.first);
  // To join pieces in one register takes longer than a mask does.
  if (std::optional<int64_t> count = getKnownCount(mask);
      count && (llvm::isPowerOf2_64(*count % cost::kTypicalLanes) ||
                !isArgument(buffer))) {
    Value all = buildZeros(element);
    forEachPiece(position, *count,
                 [&](Value index, int64_t lane, int64_t size) {
                   Value piece = vector::LoadOp::create(
                       builder, VectorType::get(size, element), buffer, index);
                   all = vector::InsertStridedSliceOp::create(builder, piece,
                                                              all, lane, 1);
                 });
    return all;
  }
  return vector::MaskedLoadOp::create(builder, type, buffer, position.first,
                                      mask, buildZeros(element));
}

/// Stores fewer than all lanes. With AVX2, a branch for each bit of their
/// number is faster than a mask. That is not worth the registers beside a loop.
void LaneBuilder::storeSome(Value vector, Value buffer, Value first,
                            Value mask) {
  auto prefix = mask.getDefiningOp<vector::CreateMaskOp>();
  if (!prefix || lanes > cost::kTypicalLanes || !llvm::isPowerOf2_64(lanes) ||
      llvm::any_of(*prefix->getBlock(), llvm::IsaPred<LoopLikeOpInterface>) ||
      Target::of(prefix).hasFeature("avx512f")) {
    vector::MaskedStoreOp::create(builder, buffer, first, mask, vector);
    return;
  }
  Scalar count(builder, prefix.getOperand(0)), index(builder, first);
  for (int64_t half = lanes / 2; half > 0; half /= 2) {
    auto takeHalf = [&](int64_t lane) {
      return vector::ExtractStridedSliceOp::create(builder, vector, lane, half,
                                                   1);
    };
    Scalar stored = count & half;
    Value low = takeHalf(0), high = takeHalf(half),
          isStored = (stored != 0).getValue();
    scf::IfOp::create(builder, isStored, [&](OpBuilder &, Location) {
      vector::StoreOp::create(builder, low, buffer, index.getValue());
      scf::YieldOp::create(builder);
    });
    vector = arith::SelectOp::create(builder, isStored, high, low);
    index = index + stored;
  }
}

void LaneBuilder::store(Value vector, Value buffer, const LaneIndex &position,
                        Value mask) {
  if (isa<ComplexType>(getElementTypeOrSelf(buffer))) {
    auto [parts, both, active] = viewAsParts(buffer, position, mask);
    return LaneBuilder(builder, 2 * lanes).store(vector, parts, both, active);
  }
  if (getElementTypeOrSelf(buffer).isInteger(1))
    return store(
        arith::ExtUIOp::create(
            builder, VectorType::get(lanes, builder.getI8Type()), vector),
        viewBitsAsBytes(buffer), position, mask);

  if (position.first && position.stride != 1 && !mask) {
    for (int64_t lane : llvm::seq(lanes))
      memref::StoreOp::create(builder,
                              vector::ExtractOp::create(builder, vector, lane),
                              buffer, buildIndex(position, lane));
  } else if (!position.first || position.stride != 1) {
    auto [base, offsets] = splitForGather(position);
    vector::ScatterOp::create(builder, Type(), buffer, base, offsets,
                              getMask(mask), vector);
  } else if (std::optional<int64_t> count = getKnownCount(mask)) {
    forEachPiece(
        position, *count, [&](Value index, int64_t lane, int64_t size) {
          vector::StoreOp::create(builder,
                                  vector::ExtractStridedSliceOp::create(
                                      builder, vector, lane, size, 1),
                                  buffer, index);
        });
  } else if (mask) {
    // Most vectors are full, and AVX2 is slow to store with a mask.
    scf::IfOp::create(
        builder,
        vector::ReductionOp::create(builder, vector::CombiningKind::AND, mask),
        [&](OpBuilder &, Location) {
          vector::StoreOp::create(builder, vector, buffer, position.first);
          scf::YieldOp::create(builder);
        },
        [&](OpBuilder &, Location) {
          storeSome(vector, buffer, position.first, mask);
          scf::YieldOp::create(builder);
        });
  } else {
    vector::StoreOp::create(builder, vector, buffer, position.first);
  }
}

void LaneBuilder::storeRows(ValueRange columns, Value buffer,
                            const LaneIndex &position, Value mask) {
  int64_t width = columns.size();
  auto prefix = mask ? mask.getDefiningOp<vector::CreateMaskOp>() : nullptr;
  if (!position.first || position.stride != width || (mask && !prefix)) {
    for (auto [offset, column] : llvm::enumerate(columns))
      store(column, buffer,
            add(position,
                buildEvenlySpaced(
                    arith::ConstantIndexOp::create(builder, offset), 0)),
            mask);
    return;
  }

  Value joined = columns.front();
  for (Value column : columns.drop_front())
    joined = vector::ShuffleOp::create(
        builder, joined, column,
        llvm::to_vector(llvm::seq(
            cast<VectorType>(joined.getType()).getNumElements() + lanes)));
  auto order =
      llvm::map_to_vector(llvm::seq(lanes * width), [&](int64_t place) {
        return place % width * lanes + place / width;
      });
  if (prefix)
    mask = vector::CreateMaskOp::create(
        builder, VectorType::get(lanes * width, builder.getI1Type()),
        builder.createOrFold<arith::MulIOp>(
            prefix.getOperand(0),
            arith::ConstantIndexOp::create(builder, width)));
  LaneBuilder(builder, lanes * width)
      .store(vector::ShuffleOp::create(builder, joined, joined, order), buffer,
             {nullptr, position.first, 1}, mask);
}
