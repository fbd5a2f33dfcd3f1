//===- Queue.h - Slow examples go on together -------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_CPU_QUEUE_H
#define VMAP_LIB_CODEGEN_CPU_QUEUE_H

#include "Codegen/Utils/UnevenLoop.h"

namespace mlir::vmap::codegen {

struct QueuedLoops {
  struct Pass {
    scf::ForOp rows;
    /// A loop in that, or null. It may end early for up to half of the rows
    /// that run together.
    scf::WhileOp rounds;
  };
  Pass start, resume;
};

/// Cuts the loop over `examples`, which is on buffers and counts from 0, before
/// and after `uneven`. What comes after stays where it is.
QueuedLoops queueSlowExamples(scf::ForOp examples, const UnevenLoop &uneven);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_CPU_QUEUE_H
