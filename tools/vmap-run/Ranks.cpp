//===- Ranks.cpp - The processes that share a run -------------------------===//

#include "Ranks.h"

#include "Execution/Errors.h"
#include "Execution/Ranks.h"
#include "MPI/MpiApi.h"
#include "common/Tool.h"

using namespace mlir;
using namespace mlir::vmap;
namespace mpi = ::vmap::runtime::mpi;

llvm::Error Ranks::joinJob() {
  api = mpi::loadLibrary();
  if (!api)
    return makeError("--mpi needs Open MPI, but {0} cannot be loaded",
                     mpi::kLibrary);
  int provided;
  api->MPI_Init_thread(nullptr, nullptr, mpi::kThreadFunneled, &provided);
  api->MPI_Comm_rank(api->world, &rank);
  api->MPI_Comm_size(api->world, &size);
  return llvm::Error::success();
}

Ranks::~Ranks() {
  if (!api)
    return;
  // The launcher ends the others as soon as one rank has exited with an error.
  llvm::outs().flush();
  api->MPI_Finalize();
}

LogicalResult Ranks::run(function_ref<llvm::Error()> step) const {
  llvm::Error error = api ? callOnRanks(api->world, step) : step();
  return rank == 0 ? report(std::move(error))
                   : failure(llvm::errorToBool(std::move(error)));
}

LogicalResult Ranks::agree(LogicalResult result) const {
  std::vector<int64_t> failures = gather(failed(result));
  if (failed(result) && !failures.front())
    llvm::errs() << heldText;
  return failure(llvm::is_contained(failures, 1));
}

std::vector<int64_t> Ranks::gather(int64_t value) const {
  std::vector<int64_t> values(size, value);
  if (api)
    api->MPI_Allgather(&value, 1, api->i64, values.data(), 1, api->i64,
                       api->world);
  return values;
}

void Ranks::broadcast(std::string &text) const {
  text.resize(gather(text.size()).front());
  if (api)
    api->MPI_Bcast(text.data(), text.size(), api->byte, 0, api->world);
}
