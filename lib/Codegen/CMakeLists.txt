set(LLVM_TARGET_DEFINITIONS CPU/Passes.td)
mlir_tablegen(CPUPasses.h.inc -gen-pass-decls -name VmapCPU)
add_public_tablegen_target(VmapCodegenIncGen)

add_vmap_library(VmapCodegen
  CPU/Bufferize.cpp
  CPU/BuildLoops.cpp
  CPU/Chunks.cpp
  CPU/ContractionCall.cpp
  CPU/Fuse.cpp
  CPU/Host.cpp
  CPU/LaneBuilder.cpp
  CPU/Lanes.cpp
  CPU/LinkRuntime.cpp
  CPU/LoopNest.cpp
  CPU/Loops.cpp
  CPU/LowerLinalg.cpp
  CPU/LowerToCalls.cpp
  CPU/Parallelize.cpp
  CPU/Pipeline.cpp
  CPU/Prepare.cpp
  CPU/RuntimeCalls.cpp
  CPU/Schedule.cpp
  CPU/UseStack.cpp
  CPU/Vectorize.cpp
  Scalarize.cpp

  LINK
  VmapConversion
  VmapTransforms
)
add_dependencies(VmapCodegen VmapCodegenIncGen)
target_include_directories(VmapCodegen PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
target_include_directories(VmapCodegen SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/lib)
