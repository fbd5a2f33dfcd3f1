add_subdirectory(vmap-compile)
add_subdirectory(vmap-opt)
add_subdirectory(vmap-plugin)
add_subdirectory(vmap-run)
