cmake_minimum_required(VERSION 3.21)
# MLIR's package configuration runs C compile checks.
project(Vmap VERSION 0.2.0 LANGUAGES C CXX)

option(VMAP_ENABLE_WERROR "Treat compiler warnings as errors" OFF)
option(VMAP_SANITIZE "Build with ASan and UBSan, and build the fuzzer" OFF)
option(VMAP_STATIC_MLIR "Link what is used of MLIR's and LLVM's archives" OFF)
option(VMAP_BUILD_PYTHON "Build the Python package, which needs nanobind" OFF)
option(VMAP_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "vmap needs MLIR 22, but ${MLIR_DIR} is "
    "${LLVM_PACKAGE_VERSION}. Set MLIR_DIR to another installation.")
endif()
list(APPEND CMAKE_MODULE_PATH
  ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR} ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include(AddVmap)

# TableGen takes its include path from the directory, not from a target.
include_directories(${PROJECT_SOURCE_DIR}/include)
include_directories(SYSTEM
  ${PROJECT_BINARY_DIR}/include ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})

if(VMAP_SANITIZE)
  # MLIR's libraries have none of the type information that the last two need.
  set(VMAP_SANITIZER_FLAGS
    -fsanitize=address,undefined -fno-sanitize-recover=all -fno-sanitize=vptr,function)
  add_compile_options(${VMAP_SANITIZER_FLAGS})
  # Shared, so that the plugin and compiled models find the same runtime.
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE VMAP_SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET VMAP_SANITIZER_RUNTIME PARENT_PATH folder)
  list(APPEND VMAP_SANITIZER_FLAGS -shared-libsan -Wl,-rpath,${folder})
  add_link_options(${VMAP_SANITIZER_FLAGS})
endif()

if(VMAP_STATIC_MLIR)
  add_compile_options(-ffunction-sections -fdata-sections -fvisibility-inlines-hidden)
  add_link_options(-fuse-ld=lld LINKER:--gc-sections)
endif()

add_subdirectory(include/VmapDialect)
add_subdirectory(runtime)
add_subdirectory(lib)
add_subdirectory(tools)
if(VMAP_BUILD_PYTHON)
  add_subdirectory(python)
endif()
include(InstallVmap)
if(VMAP_BUILD_TESTS)
  add_subdirectory(test)
endif()
