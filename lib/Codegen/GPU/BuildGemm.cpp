//===- BuildGemm.cpp - Large contractions as calls of cuBLAS --------------===//
//
//   linalg.matmul ins(%a, %b) outs(%c)  ->  llvm.call @vmapCudaGemm(%a, %b, %c)
//
// An operand that is no batch of matrices where it lies, such as the windows of
// a convolution, is first packed into one.
//
//===----------------------------------------------------------------------===//

#include "CUDA/Cuda.h"
#include "Codegen/GPU/Launch.h"
#include "Codegen/GPU/Nests.h"
#include "Codegen/Utils/Loops.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
enum Operand : unsigned { Lhs, Rhs, Result };
enum Group : unsigned { Batch, Rows, Columns, Depth };

/// An operand in the form that cuBLAS takes.
struct Matrices {
  Value buffer, origin;
  /// One for each group.
  SmallVector<OpFoldResult> strides;
  bool isPacked = false;
};

class GemmBuilder {
public:
  GemmBuilder(ImplicitLocOpBuilder &builder, const LoopNest &nest);
  void build(SymbolTable &symbols, bool tf32);

private:
  std::optional<Matrices> viewInPlace(Operand operand);
  Matrices allocatePacked(Operand operand);
  void forEachElement(Operand operand,
                      function_ref<void(Value packed, const Point &)> visit);

  ImplicitLocOpBuilder &builder;
  const LoopNest &nest;
  SmallVector<Loop> groups[4];
  SmallVector<Value> extents;
};
} // namespace

static constexpr Group kGroupsOf[][3] = {
    {Batch, Rows, Depth}, {Batch, Depth, Columns}, {Batch, Rows, Columns}};

GemmBuilder::GemmBuilder(ImplicitLocOpBuilder &builder, const LoopNest &nest)
    : builder(builder), nest(nest) {
  for (const Loop &loop : nest.loops)
    groups[loop.isReduction   ? Depth
           : !loop.moves(Rhs) ? Rows
           : !loop.moves(Lhs) ? Columns
                              : Batch]
        .push_back(loop);
  for (ArrayRef<Loop> group : groups)
    extents.push_back(buildProduct(builder, getExtents(group)));
}

/// Returns the one stride with which `loops` together go through `operand`.
static std::optional<int64_t> getEvenStride(ArrayRef<Loop> loops,
                                            Operand operand) {
  if (loops.empty())
    return 0;
  for (auto [outer, inner] : llvm::zip(loops, loops.drop_front())) {
    std::optional<SmallVector<int64_t>> known =
        getConstantIntValues({inner.extent, inner.strides[operand]});
    if (!known ||
        !isConstantIntValue(outer.strides[operand], (*known)[0] * (*known)[1]))
      return std::nullopt;
  }
  return getConstantIntValue(loops.back().strides[operand]);
}

std::optional<Matrices> GemmBuilder::viewInPlace(Operand operand) {
  int64_t strides[4] = {};
  for (Group group : kGroupsOf[operand]) {
    std::optional<int64_t> stride = getEvenStride(groups[group], operand);
    if (!stride || *stride < 0)
      return std::nullopt;
    strides[group] = *stride;
  }
  auto isLine = [&](Group along, Group across) {
    std::optional<int64_t> length = getConstantIntValue(extents[along]);
    return strides[along] == 1 && length && strides[across] >= *length;
  };
  auto [batch, first, second] = kGroupsOf[operand];
  if (!isLine(first, second) && !isLine(second, first))
    return std::nullopt;
  return Matrices{nest.buffers[operand], nest.origins[operand],
                  getAsIndexOpFoldResult(builder.getContext(), strides)};
}

Matrices GemmBuilder::allocatePacked(Operand operand) {
  Matrices packed;
  packed.isPacked = true;
  packed.origin = arith::ConstantIndexOp::create(builder, 0);
  packed.strides.assign(4, packed.origin);
  Value size = arith::ConstantIndexOp::create(builder, 1);
  for (Group group : llvm::reverse(kGroupsOf[operand])) {
    packed.strides[group] = size;
    size = builder.createOrFold<arith::MulIOp>(size, extents[group]);
  }
  packed.buffer =
      memref::AllocOp::create(builder, ArrayRef(getAsOpFoldResult(size)),
                              getElementTypeOrSelf(nest.buffers[operand]));
  return packed;
}

/// Builds a kernel that visits each element's place in the packed buffer and in
/// the operand's own.
void GemmBuilder::forEachElement(
    Operand operand, function_ref<void(Value, const Point &)> visit) {
  SmallVector<Loop> loops;
  for (Group group : kGroupsOf[operand])
    llvm::append_range(loops, groups[group]);
  buildLaunch(builder, buildProduct(builder, getExtents(loops)), /*width=*/1,
              [&](Value item, Value) {
                visit(item, advance(builder, nest.getOrigin(), loops, item));
              });
}

static VmapGemmType getGemmType(Type factor, bool tf32) {
  if (factor.isF32())
    return tf32 ? VmapGemmTF32 : VmapGemmF32;
  if (factor.isF64())
    return VmapGemmF64;
  return factor.isF16() ? VmapGemmF16 : VmapGemmBF16;
}

void GemmBuilder::build(SymbolTable &symbols, bool tf32) {
  SmallVector<Matrices, 3> operands;
  for (Operand operand : {Lhs, Rhs, Result}) {
    std::optional<Matrices> inPlace = viewInPlace(operand);
    Value buffer =
        operands.emplace_back(inPlace ? *inPlace : allocatePacked(operand))
            .buffer;
    if (!inPlace && operand != Result)
      forEachElement(operand, [&](Value packed, const Point &point) {
        Value element = memref::LoadOp::create(builder, nest.buffers[operand],
                                               point.offsets[operand]);
        memref::StoreOp::create(builder, element, buffer, packed);
      });
  }

  // cuBLAS adds to what the result holds, unless that is zero. With no depth it
  // is not called.
  const Matrices &result = operands[Result];
  Value initial = nest.initialValues.front();
  bool overwrite = initial && matchPattern(initial, m_PosZeroFloat()) &&
                   getConstantIntValue(extents[Depth]);
  if (!overwrite && (initial || result.isPacked))
    forEachElement(Result, [&](Value packed, const Point &point) {
      memref::StoreOp::create(builder, nest.loadOutputs(builder, point).front(),
                              result.buffer,
                              result.isPacked ? packed : point.offsets[Result]);
    });

  // An array of VmapLoop.
  SmallVector<Value> fields;
  for (auto [group, extent] : llvm::enumerate(extents)) {
    fields.push_back(buildI64(builder, extent));
    for (const Matrices &operand : operands)
      fields.push_back(buildI64(builder, operand.strides[group]));
  }
  VmapGemmType type =
      getGemmType(getElementTypeOrSelf(nest.buffers[Lhs]), tf32);
  SmallVector<Value> arguments = {
      buildStruct(builder, fields),
      buildI64(builder, builder.getIndexAttr(type))};
  for (const Matrices &operand : operands)
    arguments.push_back(buildPointer(builder, operand.buffer, operand.origin));
  arguments.push_back(buildI64(builder, builder.getIndexAttr(overwrite)));
  callRuntime(builder, symbols, "vmapCudaGemm", arguments);

  if (result.isPacked)
    forEachElement(Result, [&](Value packed, const Point &point) {
      nest.storeOutputs(
          builder, point,
          memref::LoadOp::create(builder, result.buffer, packed).getResult());
    });
  for (const Matrices &operand : operands)
    if (operand.isPacked)
      memref::DeallocOp::create(builder, operand.buffer);
}

void codegen::buildGemm(ImplicitLocOpBuilder &builder, SymbolTable &symbols,
                        const LoopNest &nest, bool tf32) {
  GemmBuilder(builder, nest).build(symbols, tf32);
}
