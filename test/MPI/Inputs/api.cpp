// Holds our declarations of Open MPI to its own.

#include "MPI/MpiApi.h"

#include <mpi.h>
#include <type_traits>

using namespace vmap::runtime::mpi;

#define CHECK_FUNCTION(name, parameters)                                       \
  static_assert(std::is_same_v<decltype(&name), decltype(Library::name)>);
VMAP_FOR_EACH_MPI_FUNCTION(CHECK_FUNCTION)

static_assert(kThreadFunneled == MPI_THREAD_FUNNELED &&
              kMaxErrorString == MPI_MAX_ERROR_STRING && MPI_SUCCESS == 0);

int main() {
#define CHECK_HANDLE(Type, name, symbol, standard)                             \
  if (reinterpret_cast<Type>(&symbol) != standard)                             \
    return 1;
  VMAP_FOR_EACH_MPI_HANDLE(CHECK_HANDLE)
}
