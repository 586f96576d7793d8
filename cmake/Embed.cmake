# nebula_embed(TARGET NAME FILES...) makes the include file NAME.inc, a list of {"file name", "text"}
# pairs, so that the installed program needs nothing beside it.
function(nebula_embed target name)
  set(pairs "")
  foreach(file IN LISTS ARGN)
    get_filename_component(file_name ${file} NAME)
    file(READ ${file} text)
    string(APPEND pairs "{\"${file_name}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "@pairs@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
