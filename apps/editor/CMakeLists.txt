# Without Qt there is still the command line, but the tests need both.
find_package(Qt6 QUIET COMPONENTS Widgets)
if(NOT Qt6_FOUND AND NOT NEBULA_TESTS)
  message(STATUS "Qt 6 was not found, so nebula-editor will not be built")
  return()
endif()
find_package(Qt6 REQUIRED COMPONENTS Widgets)

nebula_layer(platform/qt COLD LIBRARIES Qt6::Widgets HEADERS Q qpa/ pointer-constraints. relative-pointer.)
include(${PROJECT_SOURCE_DIR}/cmake/Wayland.cmake)

nebula_layer(editor COLD WITHOUT main.cpp USES workbench platform/qt HEADERS Q)
target_link_libraries(nebula_editor PUBLIC Qt6::Widgets)
file(RELATIVE_PATH manual ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DOCDIR})
target_compile_definitions(nebula_editor
  PUBLIC QT_NO_KEYWORDS NEBULA_VERSION="${PROJECT_VERSION}" PRIVATE NEBULA_MANUAL="${manual}")

add_executable(nebula-editor main.cpp)
target_link_libraries(nebula-editor PRIVATE nebula_editor)
target_compile_options(nebula-editor PRIVATE -O0)
set_target_properties(nebula-editor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS nebula-editor)

# The editor finds its examples beside itself, or else where they are installed.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples SYMBOLIC)
