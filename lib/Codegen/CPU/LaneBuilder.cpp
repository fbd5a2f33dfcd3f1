//===- LaneBuilder.cpp - Addresses and memory accesses of SIMD lanes ------===//

#include "Codegen/CPU/LaneBuilder.h"

#include "Codegen/Target/CostModel.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::vmap::codegen;

Value LaneBuilder::broadcast(Value scalar) {
  if (isa<VectorType>(scalar.getType()))
    return scalar;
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
  return {arith::ConstantIndexOp::create(builder, 0), position.vector};
}

/// An `i1` takes a byte in a buffer, but a bit in a vector.
Value LaneBuilder::viewBitsAsBytes(Value buffer) {
  auto type = cast<MemRefType>(buffer.getType());
  return UnrealizedConversionCastOp::create(
             builder, Type(type.clone(builder.getI8Type())), buffer)
      .getResult(0);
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

Value LaneBuilder::load(Value buffer, const LaneIndex &position, Value mask) {
  Type element = getElementTypeOrSelf(buffer);
  auto type = VectorType::get(lanes, element);
  if (element.isInteger(1))
    return arith::TruncIOp::create(
        builder, type, load(viewBitsAsBytes(buffer), position, mask));

  if (!position.first || position.stride < 0 ||
      position.stride > cost::kMaxShuffledStride) {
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
  return vector::MaskedLoadOp::create(builder, type, buffer, position.first,
                                      mask, buildZeros(element));
}

void LaneBuilder::store(Value vector, Value buffer, const LaneIndex &position,
                        Value mask) {
  if (getElementTypeOrSelf(buffer).isInteger(1))
    return store(
        arith::ExtUIOp::create(
            builder, VectorType::get(lanes, builder.getI8Type()), vector),
        viewBitsAsBytes(buffer), position, mask);

  if (!position.first || position.stride != 1) {
    auto [base, offsets] = splitForGather(position);
    vector::ScatterOp::create(builder, Type(), buffer, base, offsets,
                              getMask(mask), vector);
  } else if (mask) {
    vector::MaskedStoreOp::create(builder, buffer, position.first, mask,
                                  vector);
  } else {
    vector::StoreOp::create(builder, vector, buffer, position.first);
  }
}
