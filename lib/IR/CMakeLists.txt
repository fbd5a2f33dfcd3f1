list(TRANSFORM VMAP_PRIMITIVE_GROUPS APPEND Ops.cpp OUTPUT_VARIABLE groups)

add_vmap_library(VmapIR
  Attributes.cpp
  BatchTypes.cpp
  Bytecode.cpp
  Dialect.cpp
  ExchangeOps.cpp
  Extents.cpp
  FormulaBuilder.cpp
  IndexedShapes.cpp
  KernelCall.cpp
  MapOps.cpp
  Number.cpp
  Primitive.cpp
  Scalar.cpp
  Schedule.cpp
  ShapeInference.cpp
  Subscript.cpp
  TensorUtils.cpp
  TraceExtent.cpp
  Window.cpp
  ${groups}
)
