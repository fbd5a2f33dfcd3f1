add_vmap_library(VmapImport
  Import.cpp

  LINK VmapAnalysis
)
