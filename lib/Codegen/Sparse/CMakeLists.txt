target_sources(VmapCodegen PRIVATE
  Guards.cpp
  Kernels.cpp
  Sparsify.cpp
)
