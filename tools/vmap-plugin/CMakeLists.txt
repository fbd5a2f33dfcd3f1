add_library(VmapPlugin MODULE vmap-plugin.cpp)
vmap_set_compile_options(VmapPlugin)
set_target_properties(VmapPlugin PROPERTIES PREFIX "" DEFINE_SYMBOL "")
target_link_libraries(VmapPlugin PRIVATE VmapConversion VmapTransforms)
