find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)
find_program(XVFB_RUN xvfb-run REQUIRED)
include(GoogleTest)

# Tests spend their time in the library, so optimizing them only slows the build.
add_compile_options(-O0)
# One unit of all tests would be rebuilt for every change to any.
if(NEBULA_UNIT STREQUAL "layer")
  set(NEBULA_UNIT folder)
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(nebula_test_support STATIC ${support})
target_include_directories(nebula_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nebula_test_support PUBLIC
  nebula_desktop nebula_export PkgConfig::epoxy PkgConfig::exr PkgConfig::assimp nlohmann_json::nlohmann_json GTest::gmock)
target_compile_definitions(nebula_test_support PRIVATE
  NEBULA_SOURCE="${PROJECT_SOURCE_DIR}" NEBULA_BUILD="${PROJECT_BINARY_DIR}")
nebula_group_sources(nebula_test_support)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/(support|editor|fuzz|portable)/[^/]*$")
add_executable(nebula_tests ${sources})
target_link_libraries(nebula_tests PRIVATE
  nebula_test_support nebula_web_core nebula::nebula GTest::gtest_main PkgConfig::tiff meshoptimizer::meshoptimizer)
add_dependencies(nebula_tests nebula)
nebula_group_sources(nebula_tests)
gtest_discover_tests(nebula_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

# It has no importer, no EGL and no exporter to link, which shows that editing needs none.
add_executable(nebula_portable_tests portable/portable_test.cpp)
target_include_directories(nebula_portable_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(nebula_portable_tests PRIVATE GTest::gmock GTest::gtest_main
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,nebula_editing>" nebula_staging)
gtest_discover_tests(nebula_portable_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

# Each has a display of its own, where no other window takes the focus or the cursor.
file(GLOB sources CONFIGURE_DEPENDS editor/*.cpp)
add_executable(nebula_editor_tests ${sources})
target_link_libraries(nebula_editor_tests PRIVATE nebula_test_support nebula_editor Qt6::Test)
nebula_group_sources(nebula_editor_tests)
set_target_properties(nebula_editor_tests PROPERTIES CROSSCOMPILING_EMULATOR
  "${XVFB_RUN};--auto-servernum;--server-args=-screen 0 1600x900x24")
gtest_discover_tests(nebula_editor_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  PROPERTIES RESOURCE_LOCK display)
# As beside the editor, which finds the examples and the manual so.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${CMAKE_CURRENT_BINARY_DIR}/examples SYMBOLIC)
