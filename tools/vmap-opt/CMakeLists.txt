add_vmap_executable(vmap-opt vmap-opt.cpp
  LINK
  VmapCodegen
  VmapConversion
  VmapFiles
  VmapIR
  VmapTransforms
)
