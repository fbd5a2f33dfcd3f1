target_sources(VmapCodegen PRIVATE
  Arithmetic.cpp
  Complex.cpp
)
