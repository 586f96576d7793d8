nebula_layer(cli TYPE OBJECT COLD USES export import staging platform/graphics
  LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json HEADERS CLI/ nlohmann/)
target_compile_definitions(nebula_cli PRIVATE NEBULA_VERSION="${PROJECT_VERSION}")

add_executable(nebula)
target_link_libraries(nebula PRIVATE nebula_cli)
set_target_properties(nebula PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(WIN32)
  enable_language(RC)
  set(fonts ${NEBULA_LIBRARIES}/fonts)
  set(manifest ${PROJECT_SOURCE_DIR}/src/platform/windows/nebula.manifest)
  configure_file(${PROJECT_SOURCE_DIR}/src/platform/windows/nebula.rc.in nebula.rc @ONLY)
  target_sources(nebula PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/nebula.rc)
  # Each thread gets the stack that it has on Linux, which the limits on nesting assume.
  target_link_options(nebula PRIVATE LINKER:--stack,8388608)
elseif(EMSCRIPTEN)
  nebula_link_for_node(nebula)
endif()
install(TARGETS nebula)
