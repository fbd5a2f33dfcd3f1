//===- Pipeline.h - Importing a whole module --------------------*- C++ -*-===//

#ifndef VMAP_LIB_IMPORT_PIPELINE_H
#define VMAP_LIB_IMPORT_PIPELINE_H

#include "mlir/Pass/PassManager.h"

namespace mlir::vmap {

void addImport(OpPassManager &pm);

} // namespace mlir::vmap

#endif // VMAP_LIB_IMPORT_PIPELINE_H
