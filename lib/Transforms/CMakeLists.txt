add_vmap_library(VmapTransforms
  BatchQueries.cpp
  CalleeCache.cpp
  CheckMap.cpp
  Chunking.cpp
  EmptyBatch.cpp
  Expand/Driver.cpp
  Expand/Fallback.cpp
  Expand/Irregular.cpp
  Expand/Masker.cpp
  Expand/Normalize.cpp
  Expand/Predication.cpp
  Hazards.cpp
  Inline.cpp
  Limits.cpp
  MappedAnalysis.cpp
  MappedAnalysisState.cpp
  Mark.cpp
  MaterializeMaps.cpp
  Pieces.cpp
  SplitMap.cpp
  SplitPlan.cpp
  ToLoops.cpp
  TracedSizes.cpp
  Vmap.cpp

  LINK VmapRules
)
