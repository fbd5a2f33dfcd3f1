target_sources(VmapCodegen PRIVATE
  ControlFlow.cpp
)
