# What platform/qt needs for mouse-look under Wayland. Without it the editor is still built.
pkg_check_modules(wayland QUIET IMPORTED_TARGET wayland-client wayland-protocols)
find_program(WAYLAND_SCANNER wayland-scanner)
find_path(QT_NATIVE_INTERFACE qpa/qplatformnativeinterface.h HINTS ${Qt6Gui_PRIVATE_INCLUDE_DIRS})
if(NOT wayland_FOUND OR NOT WAYLAND_SCANNER OR NOT QT_NATIVE_INTERFACE)
  message(WARNING "Mouse-look will stop at the window's edge under Wayland, for want of "
    "libwayland-dev, wayland-protocols or qt6-base-private-dev")
  return()
endif()

# The protocols' code is generated now, since the linter reads it and builds nothing.
pkg_get_variable(protocols wayland-protocols pkgdatadir)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/wayland)
foreach(name pointer-constraints relative-pointer)
  foreach(part "client-header;h" "private-code;inc")
    list(POP_FRONT part kind extension)
    execute_process(COMMAND ${WAYLAND_SCANNER} ${kind}
      INPUT_FILE ${protocols}/unstable/${name}/${name}-unstable-v1.xml
      OUTPUT_VARIABLE code COMMAND_ERROR_IS_FATAL ANY)
    file(GENERATE OUTPUT ${generated}/${name}.${extension} CONTENT "${code}")
  endforeach()
endforeach()
target_link_libraries(nebula_platform_qt PRIVATE PkgConfig::wayland)
target_compile_definitions(nebula_platform_qt PRIVATE NEBULA_WAYLAND)
target_include_directories(nebula_platform_qt SYSTEM PRIVATE ${generated} ${QT_NATIVE_INTERFACE})
