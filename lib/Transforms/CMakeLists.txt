add_vmap_library(VmapTransforms
  Mark.cpp
  ToLoops.cpp
  Vmap.cpp
  Expand/Driver.cpp
  Expand/Fallback.cpp
  Expand/Irregular.cpp
  Expand/Masker.cpp
  Expand/Normalize.cpp
  Expand/Predication.cpp
  Maps/BatchQueries.cpp
  Maps/CheckMap.cpp
  Maps/Chunking.cpp
  Maps/Counter.cpp
  Maps/EmptyBatch.cpp
  Maps/Inline.cpp
  Maps/Limits.cpp
  Maps/LowerToLoops.cpp
  Maps/MaterializeMaps.cpp
  Maps/Pieces.cpp
  Maps/SplitMap.cpp
  Maps/SplitPlan.cpp
  Maps/TracedSizes.cpp

  LINK VmapAnalysis VmapImport VmapRules
)
