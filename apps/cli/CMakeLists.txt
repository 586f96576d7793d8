nebula_layer(cli TYPE OBJECT COLD USES export import staging platform/graphics
  LIBRARIES CLI11::CLI11 nlohmann_json::nlohmann_json HEADERS CLI/ nlohmann/)
target_compile_definitions(nebula_cli PRIVATE NEBULA_VERSION="${PROJECT_VERSION}")

add_executable(nebula)
target_link_libraries(nebula PRIVATE nebula_cli)
set_target_properties(nebula PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS nebula)
