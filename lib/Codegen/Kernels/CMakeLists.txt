target_sources(VmapCodegen PRIVATE
  SelectKernels.cpp
)
