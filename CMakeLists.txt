cmake_minimum_required(VERSION 3.20)
project(hammer LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Fused multiply-adds would make clause weights, and so proofs, differ between processors.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG -ffp-contract=off")
set(CMAKE_CXX_FLAGS_SANITIZE "-Og -g1 -ffp-contract=off -D_GLIBCXX_ASSERTIONS \
-fsanitize=address,undefined -fno-sanitize-recover=all")

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS prover/*.cpp parsers/*.cpp)
nanobind_add_module(_prover NOMINSIZE NOSTRIP ${sources})
target_include_directories(_prover PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(_prover PRIVATE -Wall -Wextra)
install(TARGETS _prover LIBRARY DESTINATION hammer)

# Most of a file's compile time goes on headers. Compiling each folder as one file halves the whole,
# so two files of a folder may not define the same private name.
set_target_properties(_prover PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

add_subdirectory(parsers)
add_subdirectory(proto)

option(HAMMER_TESTS "Also build the program that tests the engine from inside" OFF)
if(HAMMER_TESTS)
  add_subdirectory(tests/prover)
endif()
