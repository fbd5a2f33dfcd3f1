target_sources(VmapCodegen PRIVATE
  Libraries.cpp
  SelectKernels.cpp
  Sorts.cpp
)
