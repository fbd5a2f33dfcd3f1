//===- Cuda.h - The runtime of code for NVIDIA GPUs -------------*- C++ -*-===//
//
// It loads the driver and NVIDIA's libraries when they are first needed, so
// nothing links against them. A failure of one ends the current run with
// VmapDeviceError or VmapOutOfMemory.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CUDA_CUDA_H
#define VMAP_RUNTIME_CUDA_CUDA_H

#include "Runtime.h"

extern "C" {

/// Like vmapRun, with all work going to the CUDA stream `stream`, which belongs
/// to the thread's current context. A thread with no context gets the primary
/// one of device 0. It waits for the device only if a kernel has assertions.
VmapStatus vmapCudaRun(void (*body)(void *), void *closure, void *stream);

/// The rest may only be called inside vmapCudaRun.

/// The counterparts of vmapAllocate and its kin, on a pool of device memory.
void *vmapCudaAllocate(size_t size);
void *vmapCudaAllocateResult(int64_t position, size_t size);
void vmapCudaFree(void *memory);

/// Copies in the order of the stream. Either side may be on the host.
void vmapCudaCopy(void *target, const void *source, size_t size);

/// Copies a few bytes from the host, and reads them at once. A captured
/// vmapCudaCopy would read them whenever its graph runs.
void vmapCudaWrite(void *target, const void *source, size_t size);

/// Waits for the stream, and fails if a kernel's assertion did.
void vmapCudaWait();

/// Copies to the host, and waits.
void vmapCudaRead(void *target, const void *source, size_t size);

/// A cache is a pointer in compiled code that starts out null. In it, the
/// runtime keeps a handle for each context.
struct VmapCache;

/// Returns the device's copy of `data`, which is made once.
void *vmapCudaGetGlobal(VmapCache **cache, const void *data, size_t size);

/// Each block of each kernel has this many threads.
inline constexpr int64_t kVmapBlockSize = 256;

/// Starts the kernel `name` of the PTX text `image`, on at most `numBlocks`.
///
/// The runtime fills in `parameters[0]` with the address of the status word,
/// unless `messages` is empty. A kernel that fails writes there one more than
/// the offset of its message, and a kernel that finds it set does nothing.
void vmapCudaLaunch(VmapCache **imageCache, const char *image,
                    const char *messages, VmapCache **kernelCache,
                    const char *name, int64_t numBlocks, void **parameters);

/// The type of the factors. The sums and the result are f32, or f64 for f64.
enum VmapGemmType : int64_t {
  VmapGemmF32,
  VmapGemmTF32,
  VmapGemmF64,
  VmapGemmF16,
  VmapGemmBF16
};

/// Like vmapContractF32 on exactly four loops: the batch, the rows, the columns
/// and the depth. Each matrix has the stride 1 along one axis, and at least
/// that axis's extent along the other. With no depth, it writes nothing.
void vmapCudaGemm(const VmapLoop *loops, VmapGemmType type, const void *lhs,
                  const void *rhs, void *result, int64_t overwrite);

} // extern "C"

#endif // VMAP_RUNTIME_CUDA_CUDA_H
