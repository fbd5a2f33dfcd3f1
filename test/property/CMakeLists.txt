add_vmap_executable(vmap-test-property
  ControlFlow.cpp
  Evaluate.cpp
  Generator.cpp
  Hazards.cpp
  Interpreter.cpp
  Limits.cpp
  TensorOps.cpp
  vmap-test-property.cpp

  LINK VmapToolsCommon
)
