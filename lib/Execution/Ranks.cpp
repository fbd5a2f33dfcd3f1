//===- Ranks.cpp - One call on all ranks of an MPI job --------------------===//

#include "Execution/Ranks.h"

#include "Buffers.h"
#include "Execution/Executable.h"
#include "MPI/Job.h"

using namespace mlir;
using namespace mlir::vmap;

llvm::Error mlir::vmap::callOnRanks(void *communicator,
                                    function_ref<llvm::Error()> call) {
  vmapMpiBegin(communicator);
  int status = 0;
  std::string message;
  llvm::handleAllErrors(call(), [&](const llvm::ErrorInfoBase &info) {
    status = info.isA<CallError>() ? static_cast<const CallError &>(info).status
                                   : VmapInvalidArgument;
    message += (message.empty() ? "" : "; ") + info.message();
  });
  if (int agreed = vmapMpiEnd(status, message.c_str()))
    return llvm::make_error<CallError>(agreed, vmapMpiGetError());
  return llvm::Error::success();
}
