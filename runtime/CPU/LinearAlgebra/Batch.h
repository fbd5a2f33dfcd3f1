//===- Batch.h - One matrix of a call at a time -----------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_LINEARALGEBRA_BATCH_H
#define VMAP_RUNTIME_CPU_LINEARALGEBRA_BATCH_H

#include "CPU/LinearAlgebra/Matrix.h"
#include "Kernels.h"

namespace vmap::runtime {

/// One position along the leading axes of a call's arrays.
class Problem {
public:
  Problem(const VmapKernelCall &call, int64_t position)
      : call(call), position(position) {}

  bool has(VmapKernelFlags flag) const { return call.flags & flag; }
  bool hasArray(int64_t number) const { return number < call.numArrays; }
  bool isVector(int64_t number) const {
    return call.arrays[number].rank == call.axis + 1;
  }

  /// Returns a matrix of the call. A vector is one column.
  template <typename N>
  Matrix<N> get(int64_t number) const {
    const VmapArray &array = call.arrays[number];
    VmapAxis rows = array.axes[call.axis];
    VmapAxis columns =
        isVector(number) ? VmapAxis{1, 0} : array.axes[call.axis + 1];
    return {
        {static_cast<RealOf<N> *>(array.data) + getOffset(array) * kNumParts<N>,
         rows.extent, columns.extent, rows.stride * kNumParts<N>,
         columns.stride * kNumParts<N>},
        /*imagOffset=*/1};
  }

  Plane<int32_t> getIntegers(int64_t number) const {
    const VmapArray &array = call.arrays[number];
    VmapAxis rows = array.axes[call.axis];
    return {static_cast<int32_t *>(array.data) + getOffset(array), rows.extent,
            1, rows.stride, 0};
  }

private:
  int64_t getOffset(const VmapArray &array) const {
    const VmapAxis *whole = call.arrays[call.numArrays - 1].axes;
    int64_t offset = 0, rest = position;
    for (int64_t axis = call.axis - 1; axis >= 0; --axis) {
      if (array.axes[axis].extent != 1)
        offset += rest % whole[axis].extent * array.axes[axis].stride;
      rest /= whole[axis].extent;
    }
    return offset;
  }

  const VmapKernelCall &call;
  int64_t position;
};

template <template <typename> class Kernel, typename N>
void solveProblems(void *call, int64_t begin, int64_t end) {
  for (int64_t position = begin; position < end; ++position) {
    Workspace work;
    Kernel<N>::run({*static_cast<VmapKernelCall *>(call), position}, work);
    work.release();
  }
}

/// Calls `Kernel<N>::run(problem, workspace)` on each problem of `call`, where
/// N is the type of its first operand.
template <template <typename> class Kernel>
void forEachProblem(VmapKernelCall call) {
  // Fewer multiplications than this are not worth waking a thread.
  constexpr double minTaskWork = 1 << 17;
  const VmapArray &first = call.arrays[0];
  int64_t count = 1;
  for (int64_t axis = 0; axis < call.axis; ++axis)
    count *= call.arrays[call.numArrays - 1].axes[axis].extent;
  double rows = first.axes[call.axis].extent + 8;
  double columns = first.axes[call.axis + 1].extent + 8;
  bool isDouble = first.partSize == 8;
  vmapParallelFor(count,
                  minTaskWork / (rows * columns * std::min(rows, columns)),
                  first.numParts == 1
                      ? (isDouble ? solveProblems<Kernel, double>
                                  : solveProblems<Kernel, float>)
                      : (isDouble ? solveProblems<Kernel, std::complex<double>>
                                  : solveProblems<Kernel, std::complex<float>>),
                  &call);
}

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_LINEARALGEBRA_BATCH_H
