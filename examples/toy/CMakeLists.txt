# A project of its own, built against an installed vmap. See docs/embedding.md.
cmake_minimum_required(VERSION 3.21)
project(Toy LANGUAGES C CXX)

find_package(Vmap 0.1 REQUIRED)

list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
include_directories(SYSTEM ${MLIR_INCLUDE_DIRS} ${PROJECT_BINARY_DIR})

set(LLVM_TARGET_DEFINITIONS Toy.td)
mlir_tablegen(ToyDialect.h.inc -gen-dialect-decls)
mlir_tablegen(ToyDialect.cpp.inc -gen-dialect-defs)
mlir_tablegen(ToyOps.h.inc -gen-op-decls)
mlir_tablegen(ToyOps.cpp.inc -gen-op-defs)
add_public_tablegen_target(ToyIncGen)

add_executable(toy-batch toy-batch.cpp)
add_dependencies(toy-batch ToyIncGen)
target_link_libraries(toy-batch PRIVATE Vmap::Transforms)
