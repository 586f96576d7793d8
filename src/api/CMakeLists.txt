# The shared library: the C API and nothing else, so no C++ type of ours is ever a promise.
if(NEBULA_IMPORTERS)
  set(reading USES import WITHOUT without_importers.cpp)
else()
  set(reading WITHOUT with_importers.cpp)
endif()
nebula_layer(api TYPE OBJECT USES game streaming HEADERS nebula/nebula.h ${reading})
target_include_directories(nebula_api PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(nebula_api PRIVATE NEBULA_VERSION="${PROJECT_VERSION}")
if(EMSCRIPTEN)
  return()  # WebAssembly has no shared library. Its checks link the objects.
endif()

add_library(nebula_library SHARED)
add_library(nebula::nebula ALIAS nebula_library)
target_include_directories(nebula_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(nebula_library PRIVATE nebula_api)
if(NOT APPLE)
  target_link_options(nebula_library PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
set_target_properties(nebula_library PROPERTIES
  OUTPUT_NAME nebula EXPORT_NAME nebula SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # TBB's threads outlive every call, and would crash in code that dlclose() had unloaded.
  target_link_options(nebula_library PRIVATE LINKER:-z,nodelete)
endif()
if(WIN32)
  set(definitions ${PROJECT_BINARY_DIR}/nebula.def)
  find_program(DLLTOOL NAMES llvm-dlltool-19 llvm-dlltool REQUIRED)
  # The version script narrows "all".
  target_link_options(nebula_library PRIVATE LINKER:--export-all-symbols,--output-def,${definitions})
  set_target_properties(nebula_library PROPERTIES
    PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_custom_command(TARGET nebula_library POST_BUILD
    COMMAND ${CMAKE_COMMAND} -DDLLTOOL=${DLLTOOL} -DDEFINITIONS=${definitions}
      -DLIBRARY=$<TARGET_LINKER_FILE:nebula_library> -P ${PROJECT_SOURCE_DIR}/cmake/ImportLibrary.cmake)
  install(FILES ${definitions} TYPE LIB)
endif()

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/nebula)
install(TARGETS nebula_library EXPORT nebula)
install(EXPORT nebula NAMESPACE nebula:: FILE nebulaConfig.cmake DESTINATION ${package})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/nebula TYPE INCLUDE)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(nebulaConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/nebulaConfigVersion.cmake DESTINATION ${package})

# From its own place, so that the installation can be moved.
file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(nebula.pc.in nebula.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/nebula.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
