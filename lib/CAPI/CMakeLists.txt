add_vmap_library(VmapCAPI Vmap.cpp LINK VmapConversion VmapTransforms)
