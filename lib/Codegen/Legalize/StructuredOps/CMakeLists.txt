target_sources(VmapCodegen PRIVATE
  Aggregates.cpp
  ComplexProducts.cpp
  NarrowSums.cpp
  StructuredOps.cpp
)
