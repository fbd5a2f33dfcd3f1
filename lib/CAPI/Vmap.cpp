//===- Vmap.cpp - The dialect and its passes, for C -----------------------===//

#include "VmapDialect/CAPI/Vmap.h"

#include "IR/RaggedAxes.h"
#include "VmapDialect/Conversion/Passes.h"
#include "VmapDialect/IR/Dialect.h"
#include "VmapDialect/Transforms/Passes.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Registration.h"

using namespace mlir;
using namespace mlir::vmap;

MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(Vmap, vmap, VmapDialect)

void mlirRegisterVmapPasses() {
  registerVmapTransformsPasses();
  registerVmapConversionPasses();
}

static_assert(MLIR_VMAP_AXIS_RAGGED == kRaggedAxis);

MlirAttribute mlirVmapAxesAttrGet(MlirContext context, intptr_t numAxes,
                                  const int64_t *axes, bool repeatsLast) {
  SmallVector<BatchAxis> entries;
  for (int64_t axis : ArrayRef(axes, numAxes))
    entries.push_back(axis == MLIR_VMAP_AXIS_NONE ? BatchAxis() : axis);
  return wrap(AxesAttr::getChecked(UnknownLoc::get(unwrap(context)),
                                   unwrap(context), ArrayRef(entries),
                                   repeatsLast));
}

bool mlirAttributeIsAVmapAxes(MlirAttribute attribute) {
  return isa<AxesAttr>(unwrap(attribute));
}
