list(TRANSFORM VMAP_PRIMITIVE_GROUPS REPLACE ".+" "Primitives/\\0.cpp"
  OUTPUT_VARIABLE groups)

add_vmap_library(VmapConversion
  Interpolation.cpp
  Lowering.cpp
  Primitives/Indexing.cpp
  TensorOps.cpp
  ToLinalg.cpp
  Windows.cpp
  ${groups}
  Primitives/Generator.cpp
  Primitives/OrderStatistics.cpp
  Primitives/Sampling.cpp
  Primitives/Utils.cpp
  LINK VmapIR
)
add_subdirectory(Combinator)
add_subdirectory(Factorization)
