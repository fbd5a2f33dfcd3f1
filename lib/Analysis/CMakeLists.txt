add_vmap_library(VmapAnalysis
  BatchOps.cpp
  CalleeCache.cpp
  Divergence.cpp
  Hazards.cpp
  MappedAnalysis.cpp
  MappedAnalysisState.cpp
  Products.cpp
  Rows.cpp

  LINK VmapIR
)
