//===- Symbols.cpp - The runtime as a JIT sees it -------------------------===//

#include "CUDA/Cuda.h"
#include "CUDA/CudaKernels.h"
#include "Kernels.h"
#include "MPI/Collectives.h"
#include "Support.h"

#define SYMBOL(name) {#name, reinterpret_cast<void *>(&(name))}

static const VmapSymbol kSymbols[] = {
    SYMBOL(vmapRun),
    SYMBOL(vmapLastError),
    SYMBOL(vmapFail),
    SYMBOL(vmapAllocate),
    SYMBOL(vmapFree),
    SYMBOL(vmapParallelFor),
    SYMBOL(vmapContractF32),
    SYMBOL(vmapContractF64),
    SYMBOL(vmapTranspose),
    SYMBOL(vmapAllocateResult),
    SYMBOL(vmapCudaAllocate),
    SYMBOL(vmapCudaAllocateResult),
    SYMBOL(vmapCudaFree),
    SYMBOL(vmapCudaRead),
    SYMBOL(vmapCudaGetGlobal),
    SYMBOL(vmapCudaLaunch),
    SYMBOL(vmapCudaGemm),
    SYMBOL(printI64),
    SYMBOL(printU64),
    SYMBOL(printF16),
    SYMBOL(printBF16),
    SYMBOL(printF32),
    SYMBOL(printF64),
    SYMBOL(printString),
    SYMBOL(printOpen),
    SYMBOL(printClose),
    SYMBOL(printComma),
    SYMBOL(printNewline),
    SYMBOL(__truncsfbf2),
    SYMBOL(__truncdfbf2),
    SYMBOL(vmapCountThreads),
    SYMBOL(vmapLu),
    SYMBOL(vmapCholesky),
    SYMBOL(vmapTriangularSolve),
    SYMBOL(vmapHouseholderQr),
    SYMBOL(vmapHouseholderProduct),
    SYMBOL(vmapEigh),
    SYMBOL(vmapSvd),
    SYMBOL(vmapFourier),
    SYMBOL(vmapSort),
    SYMBOL(vmapArgsort),
    SYMBOL(vmapCudaLu),
    SYMBOL(vmapCudaCholesky),
    SYMBOL(vmapCudaTriangularSolve),
    SYMBOL(vmapCudaHouseholderQr),
    SYMBOL(vmapCudaHouseholderProduct),
    SYMBOL(vmapCudaEigh),
    SYMBOL(vmapCudaSvd),
    SYMBOL(vmapCudaFourier),
    SYMBOL(vmapMpiShare),
    SYMBOL(vmapMpiCommonExtents),
    SYMBOL(vmapMpiAllReduce),
    SYMBOL(vmapMpiReduceScatter),
    SYMBOL(vmapMpiAllGather),
    SYMBOL(vmapMpiReceive),
    SYMBOL(vmapMpiAllToAll),
    {nullptr, nullptr},
};

const VmapSymbol *vmapGetSymbols() { return kSymbols; }
