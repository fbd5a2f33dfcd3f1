list(TRANSFORM VMAP_PRIMITIVE_GROUPS REPLACE ".+" "Primitives/\\0.cpp"
  OUTPUT_VARIABLE groups)

add_vmap_library(VmapRules
  BatchingRule.cpp
  Families.cpp
  ${groups}
  LINK VmapIR
)
