target_sources(VmapCodegen PRIVATE
  ScalarLoop.cpp
  Scalarize.cpp
  ScalarizeControlFlow.cpp
  ScalarizeLarge.cpp
  Scratch.cpp
  SplitComplex.cpp
)
