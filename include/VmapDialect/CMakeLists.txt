add_custom_target(VmapIncGen)

add_subdirectory(IR)
add_subdirectory(Transforms)
add_subdirectory(Conversion)
