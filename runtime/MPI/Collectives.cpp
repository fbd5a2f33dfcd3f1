//===- Collectives.cpp - What compiled code asks of other ranks -----------===//

#include "MPI/Collectives.h"

#include "MPI/Job.h"
#include "Runtime.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <limits>

using namespace vmap::runtime::mpi;

//===----------------------------------------------------------------------===//
// Arrays
//===----------------------------------------------------------------------===//

template <typename T>
static T *allocate(int64_t count) {
  return static_cast<T *>(vmapAllocate(count * sizeof(T)));
}

/// Returns the size of `array` without its first `numLeading` axes.
static int64_t countBytes(const VmapArray &array, int64_t numLeading = 0) {
  int64_t bytes = array.partSize * array.numParts;
  for (int64_t axis = numLeading; axis < array.rank; ++axis)
    bytes *= array.axes[axis].extent;
  return bytes;
}

static bool isDense(const VmapArray &array) {
  int64_t stride = 1;
  for (int64_t axis = array.rank; axis-- > 0;) {
    if (array.axes[axis].extent > 1 && array.axes[axis].stride != stride)
      return false;
    stride *= array.axes[axis].extent;
  }
  return true;
}

/// Calls `visit` with the address of each element, in row-major order.
template <typename Fn>
static void forEachElement(const VmapArray &array, int64_t axis, char *start,
                           const Fn &visit) {
  if (axis == array.rank)
    return visit(start);
  int64_t step = array.axes[axis].stride * countBytes(array, array.rank);
  for (int64_t at = 0; at < array.axes[axis].extent; ++at)
    forEachElement(array, axis + 1, start + at * step, visit);
}

/// Returns the elements of `array` if they are dense, or else room for them.
static char *findRoom(const VmapArray &array) {
  return isDense(array) ? static_cast<char *>(array.data)
                        : allocate<char>(countBytes(array));
}

static void synchronize(const VmapArray &array, char *dense, bool toDense) {
  if (dense == array.data)
    return;
  int64_t size = countBytes(array, array.rank);
  forEachElement(array, 0, static_cast<char *>(array.data), [&](char *element) {
    std::memcpy(toDense ? dense : element, toDense ? element : dense, size);
    dense += size;
  });
}

template <typename T>
static const T *read(const VmapArray &array) {
  char *dense = findRoom(array);
  synchronize(array, dense, /*toDense=*/true);
  return reinterpret_cast<const T *>(dense);
}

static int toCount(int64_t count) {
  if (count > INT_MAX)
    vmapFail(VmapStatus(VmapMpiError),
             "an exchange is too large for MPI, which counts up to 2^31");
  return count;
}

namespace {
/// One collective, on dense arrays.
struct Step {
  /// Returns the number of each rank's examples, times `factor`.
  int *countByRank(int64_t factor) const {
    int *counts = allocate<int>(job.size);
    for (int rank = 0; rank < job.size; ++rank)
      counts[rank] = toCount(job.countExamples(rank) * factor);
    return counts;
  }

  /// Returns the sums of the `counts` before each rank, and then of all.
  int *addUp(const int *counts) const {
    int *places = allocate<int>(job.size + 1);
    places[0] = 0;
    for (int rank = 0; rank < job.size; ++rank)
      places[rank + 1] = toCount(int64_t(places[rank]) + counts[rank]);
    return places;
  }

  /// Agrees, and calls `send` with a type of `size` bytes.
  template <typename Fn>
  void sendBlocks(int64_t size, const Fn &send) const {
    int count = toCount(size);
    agree(call.axis);
    Datatype block;
    check(api.MPI_Type_contiguous(count, api.byte, &block));
    int result = api.MPI_Type_commit(&block);
    result = result || size == 0 ? result : send(block);
    api.MPI_Type_free(&block);
    check(result);
  }

  Job &job;
  const Library &api;
  const VmapKernelCall &call;
  const VmapArray &from, &to;
  const char *input;
  char *output;
};
} // namespace

/// Runs `Body` in a scope of its own, which frees what it allocates.
template <void (*Body)(const Step &)>
static void run(const VmapKernelCall *call) {
  auto body = [](void *closure) {
    const auto &call = *static_cast<const VmapKernelCall *>(closure);
    const VmapArray &from = call.arrays[0];
    const VmapArray &to = call.arrays[call.numArrays - 1];
    Job &job = getJob();
    char *output = findRoom(to);
    Body({job, *job.api, call, from, to, read<char>(from), output});
    synchronize(to, output, /*toDense=*/false);
  };
  if (VmapStatus status = vmapRun(body, const_cast<VmapKernelCall *>(call)))
    vmapFail(status, vmapLastError());
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

static void share(const Step &step) {
  Job &job = step.job;
  const auto *given = reinterpret_cast<const int64_t *>(step.input);
  int64_t count = given[0], total = given[1];
  if (count < 0)
    count = total < 0 ? 0 : total / job.size + (job.rank < total % job.size);

  auto *firsts = const_cast<int64_t *>(job.firsts);
  agree(step.call.axis);
  check(step.api.MPI_Allgather(&count, 1, step.api.i64, firsts + 1, 1,
                               step.api.i64, job.comm));
  firsts[0] = 0;
  for (int rank = 0; rank < job.size; ++rank)
    if (__builtin_add_overflow(firsts[rank], firsts[rank + 1],
                               &firsts[rank + 1]))
      vmapFail(VmapAssertionFailed, "the size of the whole batch overflows");
  if (total >= 0 && total != job.getBatchSize())
    vmapFail(VmapAssertionFailed,
             "the ranks' examples do not add up to the function's axis size");
  int64_t answer[] = {firsts[job.rank], count, job.getBatchSize()};
  std::memcpy(step.output, answer, sizeof(answer));
}

void vmapMpiShare(const VmapKernelCall *call) {
  // The table lasts as long as the call.
  Job &job = getJob();
  job.firsts = allocate<int64_t>(job.size + 1);
  run<share>(call);
}

static void findCommonExtents(const Step &step) {
  const Job &job = step.job;
  int64_t count = step.from.axes[0].extent;
  bool knows = job.countExamples(job.rank) > 0 || job.getBatchSize() == 0;
  // The greatest of each extent, and then of its negative.
  auto *own = allocate<int64_t>(2 * count),
       *most = allocate<int64_t>(2 * count);
  for (int64_t at = 0; at < count; ++at) {
    int64_t extent = reinterpret_cast<const int64_t *>(step.input)[at];
    own[at] = knows ? extent : INT64_MIN;
    own[count + at] = knows ? -extent : INT64_MIN;
  }
  agree(step.call.axis);
  check(step.api.MPI_Allreduce(own, most, 2 * count, step.api.i64, step.api.max,
                               job.comm));
  for (int64_t at = 0; at < count; ++at)
    if (most[at] != -most[count + at])
      vmapFail(VmapAssertionFailed, "the size of a value that passes between "
                                    "examples differs between ranks");
  std::memcpy(step.output, most, count * sizeof(int64_t));
}

void vmapMpiCommonExtents(const VmapKernelCall *call) {
  run<findCommonExtents>(call);
}

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

/// Unlike MPI's own, this propagates NaN and puts -0 below 0.
template <typename T, bool IsMax>
static void takeExtreme(void *in, void *inOut, int *count, Datatype *) {
  auto *others = static_cast<const T *>(in);
  auto *extremes = static_cast<T *>(inOut);
  for (int at = 0; at < *count; ++at) {
    T other = others[at], &extreme = extremes[at];
    bool isLess = other == extreme ? std::signbit(other) : other < extreme;
    if (std::isunordered(other, extreme))
      extreme = std::numeric_limits<T>::quiet_NaN();
    else if (isLess != IsMax)
      extreme = other;
  }
}

template <typename T>
static void reduceAs(const Step &step, Datatype type, bool scatters) {
  using Limits = std::numeric_limits<T>;
  const Job &job = step.job;
  const Library &api = step.api;
  bool isMax = step.call.flags & VmapMpiMax;
  bool isMin = step.call.flags & VmapMpiMin;
  int64_t rowSize = countBytes(step.to, scatters) / sizeof(T);
  int64_t count = scatters ? job.getBatchSize() * rowSize : rowSize;
  const int *counts = scatters ? step.countByRank(rowSize) : nullptr;
  if (scatters)
    toCount(count);

  // A rank with no example may not have known the extents.
  const auto *input = reinterpret_cast<const T *>(step.input);
  if (countBytes(step.from) != count * int64_t(sizeof(T))) {
    T most = Limits::has_infinity ? Limits::infinity() : Limits::max();
    T least = Limits::has_infinity ? -most : Limits::lowest();
    T *identity = allocate<T>(count);
    std::fill_n(identity, count, isMax ? least : isMin ? most : 0);
    input = identity;
  }

  agree(step.call.axis);
  Op op = isMax ? api.max : isMin ? api.min : api.sum;
  bool isOwn = (isMax || isMin) && !Limits::is_integer;
  if (isOwn)
    check(
        api.MPI_Op_create(isMax ? takeExtreme<T, true> : takeExtreme<T, false>,
                          /*commutes=*/1, &op));
  auto *output = reinterpret_cast<T *>(step.output);
  int result = 0;
  if (scatters && count > 0)
    result = api.MPI_Reduce_scatter(input, output, counts, type, op, job.comm);
  for (int64_t done = 0; !scatters && !result && done < count; done += INT_MAX)
    result = api.MPI_Allreduce(input + done, output + done,
                               std::min<int64_t>(count - done, INT_MAX), type,
                               op, job.comm);
  if (isOwn)
    api.MPI_Op_free(&op);
  check(result);
}

template <bool Scatters>
static void reduce(const Step &step) {
  const Library &api = step.api;
  bool isWide = step.to.partSize == 8;
  if (step.call.flags & VmapMpiFloats)
    return isWide ? reduceAs<double>(step, api.f64, Scatters)
                  : reduceAs<float>(step, api.f32, Scatters);
  return isWide ? reduceAs<int64_t>(step, api.i64, Scatters)
                : reduceAs<int32_t>(step, api.i32, Scatters);
}

void vmapMpiAllReduce(const VmapKernelCall *call) { run<reduce<false>>(call); }

void vmapMpiReduceScatter(const VmapKernelCall *call) {
  run<reduce<true>>(call);
}

//===----------------------------------------------------------------------===//
// Exchanges
//===----------------------------------------------------------------------===//

static void gather(const Step &step) {
  const int *counts = step.countByRank(1), *places = step.addUp(counts);
  step.sendBlocks(countBytes(step.to, 1), [&](Datatype row) {
    return step.api.MPI_Allgatherv(step.input, counts[step.job.rank], row,
                                   step.output, counts, places, row,
                                   step.job.comm);
  });
}

void vmapMpiAllGather(const VmapKernelCall *call) { run<gather>(call); }

/// Each rank asks the others for the rows that it wants, and for each only
/// once.
static void receive(const Step &step) {
  const Job &job = step.job;
  const Library &api = step.api;
  int64_t count = job.countExamples(job.rank);
  int64_t rowSize = countBytes(step.to, 1);
  const auto *sources = read<int64_t>(step.call.arrays[1]);
  auto *wanted = allocate<int64_t>(count);
  std::sort(wanted, std::copy_n(sources, count, wanted));
  int64_t *end = std::unique(wanted, wanted + count);
  auto findPlace = [&](int64_t example) {
    return std::lower_bound(wanted, end, example) - wanted;
  };

  int *numWanted = allocate<int>(job.size), *numAsked = allocate<int>(job.size);
  for (int rank = 0; rank < job.size; ++rank)
    numWanted[rank] =
        toCount(findPlace(job.firsts[rank + 1]) - findPlace(job.firsts[rank]));
  const int *wantedAt = step.addUp(numWanted);
  agree(step.call.axis);
  check(
      api.MPI_Alltoall(numWanted, 1, api.i32, numAsked, 1, api.i32, job.comm));

  const int *askedAt = step.addUp(numAsked);
  auto *asked = allocate<int64_t>(askedAt[job.size]);
  char *sent = allocate<char>(askedAt[job.size] * rowSize);
  char *received = allocate<char>((end - wanted) * rowSize);
  step.sendBlocks(rowSize, [&](Datatype row) {
    if (int result =
            api.MPI_Alltoallv(wanted, numWanted, wantedAt, api.i64, asked,
                              numAsked, askedAt, api.i64, job.comm))
      return result;
    for (int64_t at = 0; at < askedAt[job.size]; ++at)
      std::copy_n(step.input + (asked[at] - job.firsts[job.rank]) * rowSize,
                  rowSize, sent + at * rowSize);
    return api.MPI_Alltoallv(sent, numAsked, askedAt, row, received, numWanted,
                             wantedAt, row, job.comm);
  });
  for (int64_t at = 0; at < count; ++at)
    std::copy_n(received + findPlace(sources[at]) * rowSize, rowSize,
                step.output + at * rowSize);
}

void vmapMpiReceive(const VmapKernelCall *call) { run<receive>(call); }

/// A *cell* is what one example sends to one other.
static void swapAxes(const Step &step) {
  const Job &job = step.job;
  int64_t count = job.countExamples(job.rank), total = job.getBatchSize();
  int64_t cellSize = countBytes(step.to, 2);
  const int *counts = step.countByRank(count), *places = step.addUp(counts);
  char *sent = allocate<char>(count * total * cellSize);
  char *received = allocate<char>(count * total * cellSize);

  char *next = sent;
  for (int rank = 0; rank < job.size; ++rank)
    for (int64_t own = 0; own < count; ++own)
      next =
          std::copy_n(step.input + (own * total + job.firsts[rank]) * cellSize,
                      job.countExamples(rank) * cellSize, next);
  step.sendBlocks(cellSize, [&](Datatype cell) {
    return step.api.MPI_Alltoallv(sent, counts, places, cell, received, counts,
                                  places, cell, job.comm);
  });
  for (int64_t own = 0; own < count; ++own)
    for (int64_t other = 0; other < total; ++other)
      std::copy_n(received + (other * count + own) * cellSize, cellSize,
                  step.output + (own * total + other) * cellSize);
}

void vmapMpiAllToAll(const VmapKernelCall *call) { run<swapAxes>(call); }
