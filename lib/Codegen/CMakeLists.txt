set(LLVM_TARGET_DEFINITIONS Passes.td)
mlir_tablegen(Passes.h.inc -gen-pass-decls -name VmapCodegen)
add_public_tablegen_target(VmapCodegenIncGen)

add_vmap_library(VmapCodegen
  Bufferize.cpp
  Buffers.cpp
  Chunks.cpp
  Divergence.cpp
  ExpandMath.cpp
  FreeEarly.cpp
  Fuse.cpp
  Host.cpp
  LinkRuntime.cpp
  LoopNest.cpp
  Loops.cpp
  LowerToCalls.cpp
  Pipeline.cpp
  PlaceResults.cpp
  PlanScalarLoop.cpp
  Prepare.cpp
  RuntimeCalls.cpp
  ScalarLoop.cpp
  Scalarize.cpp
  ScalarizeControlFlow.cpp
  ScalarizeLarge.cpp
  Scratch.cpp
  Stages.cpp
  CPU/BuildLoops.cpp
  CPU/KernelCalls.cpp
  CPU/LaneBuilder.cpp
  CPU/LowerLinalg.cpp
  CPU/Parallelize.cpp
  CPU/Pipeline.cpp
  CPU/Schedule.cpp
  CPU/UseStack.cpp
  CPU/Vectorize.cpp
  CPU/Widener.cpp
  GPU/BuildGemm.cpp
  GPU/BuildKernels.cpp
  GPU/EmbedKernels.cpp
  GPU/FormKernels.cpp
  GPU/Image.cpp
  GPU/Launch.cpp
  GPU/Pipeline.cpp
  GPU/Schedule.cpp
  GPU/Threads.cpp

  LINK
  VmapConversion
  VmapTransforms
)
add_dependencies(VmapCodegen VmapCodegenIncGen)
target_include_directories(VmapCodegen PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
target_include_directories(VmapCodegen SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/lib)
