//===- Pipeline.h - Importing a whole module --------------------*- C++ -*-===//

#ifndef VMAP_LIB_IMPORT_PIPELINE_H
#define VMAP_LIB_IMPORT_PIPELINE_H

#include "VmapDialect/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::vmap {

inline void addImport(OpPassManager &pm) { pm.addPass(createImportPass()); }

} // namespace mlir::vmap

#endif // VMAP_LIB_IMPORT_PIPELINE_H
