add_vmap_library(VmapImport
  Globals.cpp
  Import.cpp
  Importer.cpp
  Numbers.cpp
  Pass.cpp
  Quant.cpp
  StableHLO/Syntax.cpp
  ThinDialects.cpp
  TmTensor/TmTensor.cpp
  Tosa/Elementwise.cpp
  Tosa/Graph.cpp
  Tosa/Layout.cpp
  Tosa/Products.cpp
  Tosa/Reductions.cpp

  LINK VmapAnalysis
)
