target_sources(VmapCodegen PRIVATE
  LowerBatches.cpp
  Ranks.cpp
)
