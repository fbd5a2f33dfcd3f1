# Stands in for the driver and the libraries, once its folder is in LD_LIBRARY_PATH.
add_library(VmapEmulator SHARED
  Blas.cpp Driver.cpp Fourier.cpp Kernels.cpp Memory.cpp Solver.cpp)
target_compile_options(VmapEmulator PRIVATE
  -Wall -Wextra -Wno-unused-parameter -fno-exceptions
  $<$<BOOL:${VMAP_ENABLE_WERROR}>:-Werror>)
target_link_libraries(VmapEmulator PRIVATE VmapRuntime ${VMAP_MLIR_LIBRARIES})
set(folder ${PROJECT_BINARY_DIR}/lib/emulator)
set_target_properties(VmapEmulator PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${folder} OUTPUT_NAME cuda SUFFIX .so.1)
file(MAKE_DIRECTORY ${folder})
foreach(library cublas.so.13 cufft.so.12 cusolver.so.12)
  file(CREATE_LINK libcuda.so.1 ${folder}/lib${library} SYMBOLIC)
endforeach()
set_source_files_properties(Blas.cpp PROPERTIES COMPILE_OPTIONS -O2)
