//===- MpiApi.h - What we use of Open MPI -----------------------*- C++ -*-===//
//
// Declared here, and loaded at its first use, so that nothing else needs MPI.
// test/MPI/api.test holds these to Open MPI's own header.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_MPI_MPIAPI_H
#define VMAP_RUNTIME_MPI_MPIAPI_H

// NOLINTBEGIN(readability-identifier-naming)
struct ompi_communicator_t;
struct ompi_datatype_t;
struct ompi_op_t;
// NOLINTEND(readability-identifier-naming)

namespace vmap::runtime::mpi {

using Comm = ompi_communicator_t *;
using Datatype = ompi_datatype_t *;
using Op = ompi_op_t *;
using Combiner = void(void *in, void *inOut, int *count, Datatype *type);

/// Open MPI has kept this name since version 3.
inline constexpr char kLibrary[] = "libmpi.so.40";
inline constexpr int kThreadFunneled = 1;
inline constexpr int kMaxErrorString = 256;

/// Calls X(name, parameters). Each function returns an `int`, 0 for success.
#define VMAP_FOR_EACH_MPI_FUNCTION(X)                                          \
  X(MPI_Init_thread, (int *argc, char ***argv, int required, int *provided))   \
  X(MPI_Initialized, (int *flag))                                              \
  X(MPI_Finalize, ())                                                          \
  X(MPI_Finalized, (int *flag))                                                \
  X(MPI_Error_string, (int error, char *text, int *length))                    \
  X(MPI_Comm_rank, (Comm comm, int *rank))                                     \
  X(MPI_Comm_size, (Comm comm, int *size))                                     \
  X(MPI_Comm_test_inter, (Comm comm, int *flag))                               \
  X(MPI_Type_contiguous, (int count, Datatype element, Datatype *type))        \
  X(MPI_Type_commit, (Datatype * type))                                        \
  X(MPI_Type_free, (Datatype * type))                                          \
  X(MPI_Op_create, (Combiner * function, int commutes, Op *op))                \
  X(MPI_Op_free, (Op * op))                                                    \
  X(MPI_Bcast, (void *data, int count, Datatype type, int root, Comm comm))    \
  X(MPI_Allreduce, (const void *sent, void *received, int count,               \
                    Datatype type, Op op, Comm comm))                          \
  X(MPI_Reduce_scatter, (const void *sent, void *received, const int *counts,  \
                         Datatype type, Op op, Comm comm))                     \
  X(MPI_Allgather, (const void *sent, int numSent, Datatype sentType,          \
                    void *received, int count, Datatype type, Comm comm))      \
  X(MPI_Allgatherv,                                                            \
    (const void *sent, int numSent, Datatype sentType, void *received,         \
     const int *counts, const int *places, Datatype type, Comm comm))          \
  X(MPI_Alltoall, (const void *sent, int numSent, Datatype sentType,           \
                   void *received, int count, Datatype type, Comm comm))       \
  X(MPI_Alltoallv,                                                             \
    (const void *sent, const int *sentCounts, const int *sentPlaces,           \
     Datatype sentType, void *received, const int *counts, const int *places,  \
     Datatype type, Comm comm))

/// Calls X(type, name, symbol, standard name). A handle is the address of the
/// symbol.
#define VMAP_FOR_EACH_MPI_HANDLE(X)                                            \
  X(Comm, world, ompi_mpi_comm_world, MPI_COMM_WORLD)                          \
  X(Comm, noComm, ompi_mpi_comm_null, MPI_COMM_NULL)                           \
  X(Datatype, byte, ompi_mpi_byte, MPI_BYTE)                                   \
  X(Datatype, i32, ompi_mpi_int32_t, MPI_INT32_T)                              \
  X(Datatype, i64, ompi_mpi_int64_t, MPI_INT64_T)                              \
  X(Datatype, f32, ompi_mpi_float, MPI_FLOAT)                                  \
  X(Datatype, f64, ompi_mpi_double, MPI_DOUBLE)                                \
  X(Op, sum, ompi_mpi_op_sum, MPI_SUM)                                         \
  X(Op, max, ompi_mpi_op_max, MPI_MAX)                                         \
  X(Op, min, ompi_mpi_op_min, MPI_MIN)

struct Library {
  // NOLINTBEGIN(bugprone-macro-parentheses,readability-identifier-naming)
#define VMAP_DECLARE(name, parameters) int(*name) parameters;
  VMAP_FOR_EACH_MPI_FUNCTION(VMAP_DECLARE)
#undef VMAP_DECLARE
#define VMAP_DECLARE(Type, name, symbol, standard) Type name;
  VMAP_FOR_EACH_MPI_HANDLE(VMAP_DECLARE)
#undef VMAP_DECLARE
  // NOLINTEND(bugprone-macro-parentheses,readability-identifier-naming)
};

/// Returns null if Open MPI is not installed.
const Library *loadLibrary();

} // namespace vmap::runtime::mpi

#endif // VMAP_RUNTIME_MPI_MPIAPI_H
