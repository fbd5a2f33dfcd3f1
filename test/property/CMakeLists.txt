add_vmap_executable(vmap-test-property
  ControlFlow.cpp
  Generator.cpp
  TensorOps.cpp
  vmap-test-property.cpp

  LINK VmapToolsCommon
)
