add_executable(nebula_portable_bench portable_bench.cpp)
target_link_libraries(nebula_portable_bench PRIVATE nebula_import nebula_bake)
target_compile_definitions(nebula_portable_bench PRIVATE NEBULA_SOURCE="${PROJECT_SOURCE_DIR}")
set_target_properties(nebula_portable_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(EMSCRIPTEN)
  nebula_link_for_node(nebula_portable_bench -O2)  # Optimized as the editor is.
  return()
endif()

find_package(benchmark REQUIRED)
add_executable(nebula_bench noise_bench.cpp mesh_bench.cpp gravity_bench.cpp crowd_bench.cpp population_bench.cpp render_bench.cpp
  geography_bench.cpp feature_bench.cpp almanac_bench.cpp editor_bench.cpp streaming_bench.cpp tutorial_bench.cpp)
target_link_libraries(nebula_bench PRIVATE nebula_desktop nebula_export nebula::nebula PkgConfig::epoxy benchmark::benchmark_main)
target_compile_definitions(nebula_bench PRIVATE NEBULA_SOURCE="${PROJECT_SOURCE_DIR}")
set_target_properties(nebula_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_library(LIBNOISE_LIBRARY noise)
if(LIBNOISE_LIBRARY)
  target_sources(nebula_bench PRIVATE libnoise_bench.cpp)
  target_link_libraries(nebula_bench PRIVATE ${LIBNOISE_LIBRARY})
endif()

find_package(FastNoise2 QUIET)
if(FastNoise2_FOUND)
  target_sources(nebula_bench PRIVATE fastnoise_bench.cpp)
  target_link_libraries(nebula_bench PRIVATE FastNoise2::FastNoise)
endif()
