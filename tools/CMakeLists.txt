add_subdirectory(vmap-opt)
