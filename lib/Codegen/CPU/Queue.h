//===- Queue.h - Slow examples go on together -------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_CPU_QUEUE_H
#define VMAP_LIB_CODEGEN_CPU_QUEUE_H

#include "Codegen/Utils/UnevenLoop.h"

namespace mlir::vmap::codegen {

struct QueuedLoops {
  /// The code before the uneven loop.
  scf::ForOp start;
  /// Its only scf.while may end early for up to half of the iterations that run
  /// together.
  scf::ForOp resume;
};

/// Cuts the loop over `examples`, which is on buffers and counts from 0, before
/// and after `uneven`. What comes after stays where it is.
QueuedLoops queueSlowExamples(scf::ForOp examples, const UnevenLoop &uneven);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_CPU_QUEUE_H
