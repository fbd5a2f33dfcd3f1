//===- CudaSolver.cpp - Factorizations, through cuSOLVER and cuBLAS -------===//
//
// Only Cholesky, triangular systems and square LU have batched routines that
// take any size in every release of CUDA 12. The others go matrix by matrix.
//
//===----------------------------------------------------------------------===//

#include "CUDA/CudaBlas.h"
#include "CUDA/CudaKernels.h"

#include <algorithm>
#include <array>
#include <climits>
#include <pthread.h>

using namespace vmap::runtime::cuda;

/// Some batched routines put the batch on an axis of the grid that ends here.
static constexpr int64_t kMaxBatch = 65535;
/// cuBLAS's batched LU is for small matrices. With more rows than this for each
/// matrix of the batch, cuSOLVER factors them one by one, as it does for JAX.
static constexpr int64_t kMaxRowsPerBatchedMatrix = 128;

namespace {
VMAP_DEFINE_LIBRARY(Solver, VMAP_FOR_EACH_SOLVER_FUNCTION);

/// The matrices of one call.
class Batch {
public:
  /// `shaped` is the array whose extents the routine is given.
  Batch(const VmapKernelCall &call, int64_t shaped);

  bool isEmpty() const { return count == 0 || rows == 0 || columns == 0; }
  bool has(int64_t flag) const { return call.flags & flag; }
  int getExtent(int64_t array, int64_t axis) const;
  /// Returns what an array holds for the matrix `position`.
  template <typename T = void>
  T *get(int64_t array, int64_t position = 0) const {
    const VmapArray &own = call.arrays[array];
    return reinterpret_cast<T *>(static_cast<char *>(own.data) +
                                 position * getProblemBytes(call, own));
  }
  /// The routines work in place.
  void copy(int64_t from, int64_t to) const {
    vmapCudaCopy(get(to), get(from),
                 count * getProblemBytes(call, call.arrays[to]));
  }
  void *allocate(int64_t numElements) const {
    const VmapArray &first = call.arrays[0];
    return vmapCudaAllocate(numElements * first.partSize * first.numParts);
  }
  /// Returns the one of S, D, C and Z that is for these elements.
  template <typename Fn>
  Fn choose(const std::array<Fn, 4> &routines) const {
    const VmapArray &first = call.arrays[0];
    return routines[2 * (first.numParts == 2) + (first.partSize == 8)];
  }

  /// Calls `run(first, count)` on parts that a batched routine takes.
  template <typename Fn>
  void forEachPart(Fn run) const {
    for (int64_t first = 0; first < count; first += kMaxBatch)
      run(first, static_cast<int>(std::min(kMaxBatch, count - first)));
  }
  /// Asks `measure(handle, &size)` how many elements of work `run(handle,
  /// position, work, size, info)` needs, and calls that for each matrix. Its
  /// `info` is scratch.
  template <typename Measure, typename Run>
  void forEachMatrix(Measure measure, Run run) const;

  const VmapKernelCall &call;
  int64_t count;
  int rows, columns;
};
} // namespace

static thread_local Solver solver;

/// The routine of `library` for the elements of `batch`.
#define CHOOSE(library, prefix, real, complex)                                 \
  batch.choose(                                                                \
      std::array{(library).prefix##S##real, (library).prefix##D##real,         \
                 (library).prefix##C##complex, (library).prefix##Z##complex})
#define SOLVER(name) CHOOSE(solver, cusolverDn, name, name)

static void loadSolver() {
  if (!solver.isReady)
    solver.load(openLibrary("cuSOLVER", "libcusolver", 12));
  solver.isReady = true;
}

/// Threads share the handle, and with it the stream.
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static VmapCache *handles;

/// Calls `run(handle)`, which returns cuSOLVER's status and must not fail.
template <typename Fn>
static void callSolver(Fn run) {
  Handle handle = lookUp(&handles);
  if (!handle) {
    checkStatus("cuSOLVER", solver.cusolverDnCreate(&handle),
                kSolverOutOfMemory);
    handle = remember(&handles, handle);
  }
  pthread_mutex_lock(&mutex);
  int status = solver.cusolverDnSetStream(handle, getCurrentCall().stream);
  if (status == 0)
    status = run(handle);
  pthread_mutex_unlock(&mutex);
  checkStatus("cuSOLVER", status, kSolverOutOfMemory);
}

Batch::Batch(const VmapKernelCall &call, int64_t shaped)
    : call(call), count(countProblems(call)), rows(getExtent(shaped, 1)),
      columns(getExtent(shaped, 0)) {
  // After a failed assertion our kernels do nothing, so the library would get
  // addresses and matrices that were never written.
  if (getCurrentCall().status)
    vmapCudaWait();
}

int Batch::getExtent(int64_t array, int64_t axis) const {
  int64_t extent = call.arrays[array].axes[call.axis + axis].extent;
  if (extent > INT_MAX)
    fail(VmapDeviceError,
         "cuSOLVER takes no more than 2^31 - 1 rows or columns");
  return static_cast<int>(extent);
}

template <typename Measure, typename Run>
void Batch::forEachMatrix(Measure measure, Run run) const {
  int size = 0;
  callSolver([&](Handle handle) { return measure(handle, &size); });
  void *work = allocate(size);
  auto *info = static_cast<int *>(vmapCudaAllocate(sizeof(int)));
  for (int64_t position = 0; position < count; ++position)
    callSolver(
        [&](Handle handle) { return run(handle, position, work, size, info); });
  vmapCudaFree(info);
  vmapCudaFree(work);
}

//===----------------------------------------------------------------------===//
// Linear systems
//===----------------------------------------------------------------------===//

void vmapCudaLu(const VmapKernelCall *call) {
  Batch batch(*call, 0);
  if (batch.isEmpty())
    return;
  batch.copy(0, 1);
  int m = batch.rows, n = batch.columns;
  if (m == n && m <= kMaxRowsPerBatchedMatrix * batch.count) {
    auto getrf = CHOOSE(loadBlas(), cublas, getrfBatched, getrfBatched);
    auto *info = static_cast<int *>(
        vmapCudaAllocate(std::min(batch.count, kMaxBatch) * sizeof(int)));
    batch.forEachPart([&](int64_t first, int count) {
      unlockBlas(getrf(lockBlas(), n, batch.get<void *>(3, first), n,
                       batch.get<int>(2, first), info, count));
    });
    return vmapCudaFree(info);
  }
  loadSolver();
  batch.forEachMatrix(
      [&](Handle handle, int *size) {
        return SOLVER(getrf_bufferSize)(handle, m, n, batch.get(1), m, size);
      },
      [&](Handle handle, int64_t i, void *work, int, int *info) {
        return SOLVER(getrf)(handle, m, n, batch.get(1, i), m, work,
                             batch.get<int>(2, i), info);
      });
}

void vmapCudaCholesky(const VmapKernelCall *call) {
  Batch batch(*call, 0);
  if (batch.isEmpty())
    return;
  loadSolver();
  batch.copy(0, 1);
  batch.forEachPart([&](int64_t first, int count) {
    callSolver([&](Handle handle) {
      return SOLVER(potrfBatched)(handle, kFillLower, batch.rows,
                                  batch.get<void *>(3, first), batch.rows,
                                  batch.get<int>(2, first), count);
    });
  });
}

void vmapCudaTriangularSolve(const VmapKernelCall *call) {
  Batch batch(*call, 1);
  if (batch.isEmpty())
    return;
  batch.copy(1, 2);
  const float single[] = {1, 0};
  const double twice[] = {1, 0};
  const void *one =
      call->arrays[0].partSize == 8 ? static_cast<const void *>(twice) : single;
  int operation =
      batch.has(VmapConjugated) ? kAdjoint : batch.has(VmapTransposed);
  int order = batch.getExtent(0, 0);
  auto trsm = CHOOSE(loadBlas(), cublas, trsmBatched, trsmBatched);
  batch.forEachPart([&](int64_t first, int count) {
    unlockBlas(trsm(lockBlas(),
                    batch.has(VmapRightSide) ? kSideRight : kSideLeft,
                    batch.has(VmapLower) ? kFillLower : kFillUpper, operation,
                    batch.has(VmapUnitDiagonal), batch.rows, batch.columns, one,
                    batch.get<void *>(4, first), order,
                    batch.get<void *>(3, first), batch.rows, count));
  });
}

//===----------------------------------------------------------------------===//
// QR
//===----------------------------------------------------------------------===//

void vmapCudaHouseholderQr(const VmapKernelCall *call) {
  Batch batch(*call, 0);
  if (batch.isEmpty())
    return;
  loadSolver();
  batch.copy(0, 1);
  int m = batch.rows, n = batch.columns;
  batch.forEachMatrix(
      [&](Handle handle, int *size) {
        return SOLVER(geqrf_bufferSize)(handle, m, n, batch.get(1), m, size);
      },
      [&](Handle handle, int64_t i, void *work, int size, int *info) {
        return SOLVER(geqrf)(handle, m, n, batch.get(1, i), m, batch.get(2, i),
                             work, size, info);
      });
}

void vmapCudaHouseholderProduct(const VmapKernelCall *call) {
  Batch batch(*call, 0);
  if (batch.isEmpty())
    return;
  loadSolver();
  batch.copy(0, 2);
  int m = batch.rows, n = batch.columns, k = batch.getExtent(1, 0);
  auto measure = CHOOSE(solver, cusolverDn, orgqr_bufferSize, ungqr_bufferSize);
  auto orgqr = CHOOSE(solver, cusolverDn, orgqr, ungqr);
  batch.forEachMatrix(
      [&](Handle handle, int *size) {
        return measure(handle, m, n, k, batch.get(2), m, batch.get(1), size);
      },
      [&](Handle handle, int64_t i, void *work, int size, int *info) {
        return orgqr(handle, m, n, k, batch.get(2, i), m, batch.get(1, i), work,
                     size, info);
      });
}

//===----------------------------------------------------------------------===//
// Spectra
//===----------------------------------------------------------------------===//

void vmapCudaEigh(const VmapKernelCall *call) {
  Batch batch(*call, 0);
  if (batch.isEmpty())
    return;
  loadSolver();
  batch.copy(0, 1);
  int n = batch.rows,
      job = batch.has(VmapWithVectors) ? kWithVectors : kWithoutVectors;
  auto measure = CHOOSE(solver, cusolverDn, syevd_bufferSize, heevd_bufferSize);
  auto syevd = CHOOSE(solver, cusolverDn, syevd, heevd);
  batch.forEachMatrix(
      [&](Handle handle, int *size) {
        return measure(handle, job, kFillLower, n, batch.get(1), n,
                       batch.get(2), size);
      },
      [&](Handle handle, int64_t i, void *work, int size, int *) {
        return syevd(handle, job, kFillLower, n, batch.get(1, i), n,
                     batch.get(2, i), work, size, batch.get<int>(3, i));
      });
}

void vmapCudaSvd(const VmapKernelCall *call) {
  Batch batch(*call, 0);
  if (batch.isEmpty())
    return;
  loadSolver();
  int m = batch.rows, n = batch.columns;
  int64_t bytes = getProblemBytes(*call, call->arrays[0]);
  auto *copies = static_cast<char *>(vmapCudaAllocate(batch.count * bytes));
  vmapCudaCopy(copies, batch.get(0), batch.count * bytes);
  // It leaves there what has not converged.
  void *unconverged = batch.allocate(n);
  bool hasVectors = batch.has(VmapWithVectors);
  signed char job = !hasVectors ? 'N' : batch.getExtent(3, 0) == m ? 'A' : 'S';
  batch.forEachMatrix(
      [&](Handle handle, int *size) {
        return SOLVER(gesvd_bufferSize)(handle, m, n, size);
      },
      [&](Handle handle, int64_t i, void *work, int size, int *) {
        return SOLVER(gesvd)(handle, job, job, m, n, copies + i * bytes, m,
                             batch.get(1, i),
                             hasVectors ? batch.get(3, i) : nullptr, m,
                             hasVectors ? batch.get(4, i) : nullptr, n, work,
                             size, unconverged, batch.get<int>(2, i));
      });
  vmapCudaFree(unconverged);
  vmapCudaFree(copies);
}
