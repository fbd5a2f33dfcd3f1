list(TRANSFORM VMAP_PRIMITIVE_GROUPS REPLACE ".+" "Primitives/\\0.cpp"
  OUTPUT_VARIABLE groups)

add_vmap_library(VmapRules
  BatchingRule.cpp
  Families.cpp
  Rules.cpp
  Upstream/AcrossBatch.cpp
  Upstream/Func.cpp
  Upstream/Linalg.cpp
  Upstream/LinalgLayout.cpp
  Upstream/LinalgNames.cpp
  Upstream/Payload.cpp
  Upstream/Pointwise.cpp
  Upstream/SCF.cpp
  Upstream/TensorIndexing.cpp
  Upstream/TensorShape.cpp
  ${groups}
  LINK VmapIR
)
