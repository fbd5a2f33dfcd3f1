target_sources(VmapCodegen PRIVATE
  CheckExtents.cpp
  CheckSizes.cpp
  Counting.cpp
  KnownExtents.cpp
  Requirements.cpp
)
