target_sources(VmapCodegen PRIVATE
  Aggregates.cpp
  NarrowSums.cpp
  StructuredOps.cpp
)
