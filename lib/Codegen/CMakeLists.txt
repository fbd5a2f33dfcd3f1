set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name VmapCodegen)
add_public_tablegen_target(VmapCodegenIncGen)

add_vmap_library(VmapCodegen
  CPUPipeline.cpp
  GPUPipeline.cpp
  Pipeline.cpp

  LINK
  VmapConversion
  VmapTransforms
)
add_dependencies(VmapCodegen VmapCodegenIncGen)
target_include_directories(VmapCodegen PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
target_include_directories(VmapCodegen SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/lib)

# Each folder depends only on those before it.
add_subdirectory(Target)
add_subdirectory(Utils)
add_subdirectory(Checks)
add_subdirectory(Legalize)
add_subdirectory(Tensor)
add_subdirectory(Kernels)
add_subdirectory(Batches)
add_subdirectory(Sparse)
add_subdirectory(Scalarize)
add_subdirectory(Schedule)
add_subdirectory(Bufferize)
add_subdirectory(Nest)
add_subdirectory(CPU)
add_subdirectory(GPU)
add_subdirectory(Rounding)
add_subdirectory(LLVM)
