add_vmap_library(VmapTransforms
  BatchQueries.cpp
  CalleeCache.cpp
  CheckMap.cpp
  Chunking.cpp
  EmptyBatch.cpp
  Hazards.cpp
  MappedAnalysis.cpp
  MappedAnalysisState.cpp
  Mark.cpp
  MaterializeMaps.cpp
  Pieces.cpp
  SplitMap.cpp
  SplitPlan.cpp
  ToLoops.cpp
  TracedSizes.cpp

  LINK VmapIR
)
