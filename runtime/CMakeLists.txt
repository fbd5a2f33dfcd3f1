add_library(VmapRuntime STATIC
  Buffers.cpp
  Call.cpp
  Memory.cpp
  Scope.cpp
  Support.cpp
  Symbols.cpp
  CPU/Axis.cpp
  CPU/Contraction.cpp
  CPU/ContractionKernel.cpp
  CPU/ContractionUnpacked.cpp
  CPU/Features.cpp
  CPU/Fourier/Fourier.cpp
  CPU/Fourier/Passes.cpp
  CPU/Fourier/Plan.cpp
  CPU/Fourier/Smooth.cpp
  CPU/LinearAlgebra/Elimination.cpp
  CPU/LinearAlgebra/Householder.cpp
  CPU/LinearAlgebra/Iteration.cpp
  CPU/LinearAlgebra/Planes.cpp
  CPU/LinearAlgebra/Spectra.cpp
  CPU/Pool.cpp
  CPU/Processors.cpp
  CPU/Sort.cpp
  CPU/Threads.cpp
  CPU/Transpose.cpp
  CUDA/Cuda.cpp
  CUDA/CudaBlas.cpp
  CUDA/CudaFourier.cpp
  CUDA/CudaGemm.cpp
  CUDA/CudaSolver.cpp
  MPI/Collectives.cpp
  MPI/Job.cpp
)
target_include_directories(VmapRuntime PUBLIC .)
# Compiled models spend their time here, so it is optimised in every build.
# Hidden symbols give each model in a process its own copy.
target_compile_options(VmapRuntime PRIVATE
  -O3 -ffp-contract=fast -fvisibility=hidden -fno-exceptions -fno-rtti
  -Wall -Wextra $<$<BOOL:${VMAP_ENABLE_WERROR}>:-Werror>)
target_link_libraries(VmapRuntime PUBLIC m ${CMAKE_DL_LIBS})
