//===- Buffers.cpp - Memrefs as addresses and bytes -----------------------===//

#include "Codegen/Utils/Buffers.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns the strides of `memref`, with those that its type has forgotten.
/// That happens where axes of extent 1 are merged into a dynamic one.
static SmallVector<int64_t> findStrides(Value memref) {
  SmallVector<int64_t> strides =
      cast<MemRefType>(memref.getType()).getStridesAndOffset().first;
  Operation *view = memref.getDefiningOp();
  if (ShapedType::isStaticShape(strides) ||
      !isa_and_present<memref::CollapseShapeOp, memref::ExpandShapeOp,
                       memref::SubViewOp>(view))
    return strides;
  SmallVector<int64_t> source = findStrides(view->getOperand(0));
  auto learn = [&](int64_t axis, int64_t stride) {
    if (ShapedType::isDynamic(strides[axis]))
      strides[axis] = stride;
  };
  if (auto collapse = dyn_cast<memref::CollapseShapeOp>(view)) {
    for (auto [axis, group] :
         llvm::enumerate(collapse.getReassociationIndices())) {
      llvm::erase_if(group, [&](int64_t part) {
        return collapse.getSrcType().getDimSize(part) == 1;
      });
      if (group.size() == 1)
        learn(axis, source[group.front()]);
    }
  } else if (auto expand = dyn_cast<memref::ExpandShapeOp>(view)) {
    for (auto [stride, group] :
         llvm::zip(source, expand.getReassociationIndices()))
      learn(group.back(), stride);
  } else if (auto part = cast<memref::SubViewOp>(view);
             source.size() == strides.size()) {
    for (auto [axis, step] : llvm::enumerate(part.getStaticStrides()))
      if (step == 1)
        learn(axis, source[axis]);
  }
  return strides;
}

/// Nothing reads the extent, so it only has to be large enough.
static constexpr int64_t kFlatExtent =
    std::numeric_limits<int64_t>::max() / 1024;

FlatBuffer::FlatBuffer(ImplicitLocOpBuilder &builder, Value memref) {
  if (auto type = cast<MemRefType>(memref.getType());
      type.getShape() == ArrayRef(kFlatExtent) && type.isLastDimUnitStride()) {
    elements = memref;
    strides = {builder.getIndexAttr(1)};
    return;
  }
  auto metadata = memref::ExtractStridedMetadataOp::create(builder, memref);
  strides = metadata.getConstifiedMixedStrides();
  for (auto [stride, known] : llvm::zip_equal(strides, findStrides(memref)))
    if (ShapedType::isStatic(known))
      stride = builder.getIndexAttr(known);
  OpFoldResult extent = builder.getIndexAttr(kFlatExtent);
  elements = memref::ReinterpretCastOp::create(
      builder, metadata.getBaseBuffer(), metadata.getConstifiedMixedOffset(),
      ArrayRef(extent), ArrayRef<OpFoldResult>(builder.getIndexAttr(1)));
}

Value codegen::buildPointer(ImplicitLocOpBuilder &builder, Value buffer,
                            Value position) {
  Value offset =
      memref::ExtractStridedMetadataOp::create(builder, buffer).getOffset();
  Value distance = builder.createOrFold<arith::MulIOp>(
      builder.createOrFold<arith::AddIOp>(offset, position),
      buildByteSize(builder, MemRefType::get({}, getElementTypeOrSelf(buffer)),
                    {}));
  Value address = builder.createOrFold<arith::AddIOp>(
      memref::ExtractAlignedPointerAsIndexOp::create(builder, buffer),
      distance);
  return LLVM::IntToPtrOp::create(builder,
                                  builder.getType<LLVM::LLVMPointerType>(),
                                  buildI64(builder, address));
}

Value codegen::buildByteSize(ImplicitLocOpBuilder &builder, MemRefType type,
                             ValueRange dynamicSizes) {
  int64_t bytes =
      llvm::PowerOf2Ceil(DataLayout().getTypeSize(type.getElementType()));
  for (int64_t extent : type.getShape())
    if (ShapedType::isStatic(extent))
      bytes *= extent;
  Value size = arith::ConstantIndexOp::create(builder, bytes);
  for (Value extent : dynamicSizes)
    size = builder.createOrFold<arith::MulIOp>(size, extent);
  return size;
}

Value codegen::buildView(ImplicitLocOpBuilder &builder, Value address,
                         MemRefType type, ValueRange dynamicSizes) {
  // Nothing reads the extent of the bytes.
  auto bytes = MemRefType::get(1, builder.getI8Type());
  Value descriptor = MemRefDescriptor::fromStaticShape(
      builder, builder.getLoc(), LLVMTypeConverter(builder.getContext()), bytes,
      address);
  return memref::ViewOp::create(
      builder, type, buildCast(builder, descriptor, bytes),
      arith::ConstantIndexOp::create(builder, 0), dynamicSizes);
}

Operation *codegen::findOwnDealloc(Operation *alloc) {
  for (Operation *user : alloc->getUsers())
    if (isa<memref::DeallocOp>(user) && user->getBlock() == alloc->getBlock())
      return user;
  return nullptr;
}

bool codegen::findAllocations(OpOperand &use,
                              SmallVectorImpl<memref::AllocOp> &allocs) {
  Value buffer = use.get();
  while (isa_and_present<memref::CastOp, memref::CollapseShapeOp,
                         memref::ExpandShapeOp>(buffer.getDefiningOp()))
    buffer = buffer.getDefiningOp()->getOperand(0);
  if (buffer.getParentBlock() != use.getOwner()->getBlock())
    return false;
  if (auto branch = buffer.getDefiningOp<scf::IfOp>()) {
    bool areAll = true;
    for (scf::YieldOp yield : {branch.thenYield(), branch.elseYield()})
      areAll &= findAllocations(
          yield->getOpOperand(cast<OpResult>(buffer).getResultNumber()),
          allocs);
    return areAll;
  }
  auto alloc = buffer.getDefiningOp<memref::AllocOp>();
  if (!alloc || !alloc.getType().getLayout().isIdentity())
    return false;
  allocs.push_back(alloc);
  return true;
}

void codegen::lowerCopies(Operation *root) {
  root->walk([](memref::CopyOp copy) {
    if (!isa<MemRefType>(copy.getSource().getType()) ||
        !isa<MemRefType>(copy.getTarget().getType()))
      return;
    OpBuilder builder(copy);
    linalg::makeMemRefCopyOp(builder, copy.getLoc(), copy.getSource(),
                             copy.getTarget());
    copy.erase();
  });
}
