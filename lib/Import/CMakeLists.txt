add_vmap_library(VmapImport
  Import.cpp
  Pipeline.cpp

  LINK VmapAnalysis
)
