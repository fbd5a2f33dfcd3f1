set(LLVM_TARGET_DEFINITIONS CPU/Passes.td)
mlir_tablegen(CPUPasses.h.inc -gen-pass-decls -name VmapCPU)
add_public_tablegen_target(VmapCodegenIncGen)

add_vmap_library(VmapCodegen
  CPU/LinkRuntime.cpp
  CPU/LowerLinalg.cpp
  CPU/LowerToCalls.cpp
  CPU/Pipeline.cpp
  CPU/Prepare.cpp

  LINK
  VmapConversion
  VmapTransforms
)
add_dependencies(VmapCodegen VmapCodegenIncGen)
target_include_directories(VmapCodegen PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
target_include_directories(VmapCodegen SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/lib)
