target_sources(VmapCodegen PRIVATE
  CheckExtents.cpp
  CheckSizes.cpp
)
