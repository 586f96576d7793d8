find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_executable(nebula_tests ${sources})
target_include_directories(nebula_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nebula_tests PRIVATE
  nebula_export nebula_render PkgConfig::epoxy PkgConfig::exr nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
# Tests spend their time in the library, so optimizing them only slows the build.
target_compile_options(nebula_tests PRIVATE -O0)
set_source_files_properties(support/support.cpp PROPERTIES COMPILE_DEFINITIONS
  "NEBULA_SOURCE=\"${PROJECT_SOURCE_DIR}\";NEBULA_BUILD=\"${PROJECT_BINARY_DIR}\"")
add_dependencies(nebula_tests nebula)
gtest_discover_tests(nebula_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
