set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name VmapCodegen)
add_public_tablegen_target(VmapCodegenIncGen)

add_vmap_library(VmapCodegen
  Bufferize.cpp
  CPU/BuildLoops.cpp
  Chunks.cpp
  CPU/ContractionCall.cpp
  Fuse.cpp
  CPU/Host.cpp
  CPU/LaneBuilder.cpp
  Lanes.cpp
  CPU/LinkRuntime.cpp
  LoopNest.cpp
  Loops.cpp
  CPU/LowerLinalg.cpp
  CPU/LowerToCalls.cpp
  CPU/Parallelize.cpp
  CPU/Pipeline.cpp
  Prepare.cpp
  RuntimeCalls.cpp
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
