# glibc's SIMD math. Only code from the JIT calls it, which a linker cannot see.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_link_libraries(VmapRuntime PUBLIC
    -Wl,--push-state,--no-as-needed,-lmvec,--pop-state)
endif()
