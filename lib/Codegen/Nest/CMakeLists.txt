target_sources(VmapCodegen PRIVATE
  LoopNest.cpp
)
