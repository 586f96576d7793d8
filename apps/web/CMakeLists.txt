# The browser editor's C++. All but the entry is portable, so native builds check and test it too.
nebula_layer(web/core COLD WITHOUT entry.cpp USES workbench HEADERS nlohmann/)
target_link_libraries(nebula_web_core PUBLIC nlohmann_json::nlohmann_json)
target_compile_definitions(nebula_web_core PRIVATE NEBULA_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
  add_executable(nebula_web core/entry.cpp)
  target_link_libraries(nebula_web PRIVATE nebula_web_core)
  nebula_link_for_browser(nebula_web)
endif()
