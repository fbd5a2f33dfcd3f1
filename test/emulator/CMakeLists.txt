# Stands in for the driver and for cuBLAS, once its folder is in LD_LIBRARY_PATH.
add_library(VmapEmulator SHARED Blas.cpp Driver.cpp Kernels.cpp Memory.cpp)
target_compile_options(VmapEmulator PRIVATE
  -Wall -Wextra -Wno-unused-parameter -fno-exceptions
  $<$<BOOL:${VMAP_ENABLE_WERROR}>:-Werror>)
target_link_libraries(VmapEmulator PRIVATE VmapRuntime ${VMAP_MLIR_LIBRARIES})
set(folder ${PROJECT_BINARY_DIR}/lib/emulator)
set_target_properties(VmapEmulator PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${folder} OUTPUT_NAME cuda SUFFIX .so.1)
file(MAKE_DIRECTORY ${folder})
file(CREATE_LINK libcuda.so.1 ${folder}/libcublas.so.13 SYMBOLIC)
set_source_files_properties(Blas.cpp PROPERTIES COMPILE_OPTIONS -O2)
