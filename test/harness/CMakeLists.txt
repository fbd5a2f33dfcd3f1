add_vmap_executable(vmap-test-primitives
  Batching.cpp
  Checker.cpp
  Table.cpp
  Variants.cpp
  vmap-test-primitives.cpp

  LINK VmapToolsCommon
)
