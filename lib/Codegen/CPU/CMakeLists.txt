target_sources(VmapCodegen PRIVATE
  BuildLoops.cpp
  Grain.cpp
  Interleave.cpp
  KernelCalls.cpp
  LaneBuilder.cpp
  LoopOrder.cpp
  LowerLinalg.cpp
  Parallelize.cpp
  Queue.cpp
  UseStack.cpp
  Vectorize.cpp
  Widener.cpp
)
