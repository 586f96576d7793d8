cmake_minimum_required(VERSION 3.25)
project(nebula VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Procedural planets in true N-body orbits, for game engines")

option(NEBULA_IMPORTERS "Read other programs' formats; without it only the libraries are built" ON)
option(NEBULA_TESTS "Build the tests" OFF)
option(NEBULA_BENCHMARKS "Build the benchmarks" OFF)
option(NEBULA_FUZZ "Build the fuzzer, with clang" OFF)
set(NEBULA_LIBRARIES "" CACHE PATH "Where cmake/third_party was installed, for a build that needs no other library to run")
set(NEBULA_UNIT layer CACHE STRING "How much is compiled as one unit: a layer, a folder or a file")
set(NEBULA_SANITIZE "" CACHE STRING "As for -fsanitize")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base directory, every checkout shares one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

# Fused multiply-add would make results depend on the processor.
add_compile_options(-ffp-contract=off)
# These change no value, and let more loops become vector code.
add_compile_options(-fno-math-errno -fno-trapping-math -fopenmp-simd -fno-semantic-interposition)
# Designated initializers leave members to their defaults on purpose.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # g++ 12 raises it falsely on "text" + std::string.
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  # NEON alone, since the kernels need vectors of a known size. Highway's NEON inlines only with
  # +crypto, though none of those instructions is used. Text is hashed and compared as on x86.
  add_compile_options(-march=armv8-a+crypto -fsigned-char -Wno-psabi)
  add_compile_definitions(HWY_COMPILE_ONLY_STATIC)
endif()
if(EMSCRIPTEN)
  include(cmake/Web.cmake)
elseif(NEBULA_LIBRARIES AND WIN32)
  add_link_options(-static)
elseif(NEBULA_LIBRARIES)
  add_link_options(-static-libstdc++ -static-libgcc LINKER:--gc-sections,--no-undefined)
endif()

if(NEBULA_SANITIZE)
  add_compile_options(-fsanitize=${NEBULA_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${NEBULA_SANITIZE})
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Layers.cmake)

add_subdirectory(src)
if(NOT NEBULA_IMPORTERS)
  return()
endif()

# On Linux the programs come as a Debian package, and only the library stands alone.
if(WIN32 OR EMSCRIPTEN OR NOT NEBULA_LIBRARIES)
  add_subdirectory(apps/cli)
endif()
if(NOT NEBULA_LIBRARIES)
  add_subdirectory(apps/editor)
endif()
# Its portable part is tested and linted with the rest.
if(EMSCRIPTEN OR NEBULA_TESTS)
  add_subdirectory(apps/web)
endif()
if(NEBULA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(NEBULA_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(NEBULA_BENCHMARKS OR EMSCRIPTEN)
  add_subdirectory(bench)
endif()

if(EMSCRIPTEN)
  add_subdirectory(tests/platforms)
else()
  add_subdirectory(packaging)
endif()
