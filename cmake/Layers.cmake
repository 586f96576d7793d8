# Layers that lie in another one's folder.
set(NEBULA_INNER_LAYERS platform/graphics platform/qt)

# nebula_layer(FOLDER ...) makes a folder of src/ or apps/ into the target nebula_FOLDER. Building it
# fails if a file includes anything but the standard library and what these allow.
#   USES       lower layers, and with them all that those use
#   LIBRARIES  to link
#   HEADERS    how the names of those libraries' headers begin
#   AVOIDS     how the names begin of headers that are refused all the same
#   WITHOUT    sources, or folders of them, that this build leaves out
#   COLD       it spends little time in its own code, so it is optimized less and builds sooner
#   TYPE       as for add_library(), by default STATIC
function(nebula_layer layer)
  cmake_parse_arguments(arg "COLD" "TYPE" "USES;LIBRARIES;HEADERS;AVOIDS;WITHOUT" ${ARGN})
  set(root ${PROJECT_SOURCE_DIR}/src)
  if(NOT IS_DIRECTORY ${root}/${layer})
    set(root ${PROJECT_SOURCE_DIR}/apps)
  endif()
  if(NOT arg_TYPE)
    set(arg_TYPE STATIC)
  endif()

  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${root}/${layer}/*.cpp ${root}/${layer}/*.h)
  foreach(inner IN LISTS NEBULA_INNER_LAYERS)
    if(NOT inner STREQUAL layer)
      list(FILTER files EXCLUDE REGEX "/src/${inner}/")
    endif()
  endforeach()
  foreach(source IN LISTS arg_WITHOUT)
    file(GLOB_RECURSE inside ${root}/${layer}/${source}/*)
    list(REMOVE_ITEM files ${root}/${layer}/${source} ${inside})
  endforeach()

  string(MAKE_C_IDENTIFIER nebula_${layer} target)
  add_library(${target} ${arg_TYPE} ${files})
  set(folders ${layer})
  set(used "")
  foreach(lower IN LISTS arg_USES)
    string(MAKE_C_IDENTIFIER nebula_${lower} lower)
    get_target_property(below ${lower} NEBULA_FOLDERS)
    list(APPEND folders ${below})
    list(APPEND used ${lower})
  endforeach()
  list(REMOVE_DUPLICATES folders)
  set_target_properties(${target} PROPERTIES NEBULA_FOLDERS "${folders}")
  target_include_directories(${target} PUBLIC ${root})
  target_link_libraries(${target} PUBLIC ${used} PRIVATE ${arg_LIBRARIES})
  if(arg_COLD)
    # A browser has to download it.
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:$<IF:$<PLATFORM_ID:Emscripten>,-Oz,-O1>>)
  endif()
  nebula_group_sources(${target})

  set(hidden ${NEBULA_INNER_LAYERS})
  list(REMOVE_ITEM hidden ${folders})
  if(core IN_LIST folders)
    list(APPEND arg_HEADERS fmt/ glm/)
  endif()
  set(rules ${CMAKE_CURRENT_BINARY_DIR}/layers/${target}.cmake)
  file(CONFIGURE OUTPUT ${rules} @ONLY CONTENT [[
set(layer "@layer@")
set(files "@files@")
set(folders "@folders@")
set(hidden "@hidden@")
set(headers "@arg_HEADERS@")
set(avoided "@arg_AVOIDS@")
]])
  set(check ${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake)
  add_custom_command(OUTPUT ${rules}.passed DEPENDS ${files} ${rules} ${check}
    COMMAND ${CMAKE_COMMAND} -DRULES=${rules} -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch ${rules}.passed
    COMMENT "Checking the includes of ${layer}" VERBATIM)
  add_custom_target(${target}_includes DEPENDS ${rules}.passed)
  add_dependencies(${target} ${target}_includes)
endfunction()

# Most of a file's build time goes to the headers and templates that it shares with its neighbors,
# so a target's sources are compiled together, as NEBULA_UNIT says.
function(nebula_group_sources target)
  if(NEBULA_UNIT STREQUAL "file")
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    set(group all)
    if(NEBULA_UNIT STREQUAL "folder")
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
    endif()
    # Highway includes such a file once for every SIMD target. The shaders' file stays apart so that
    # an edit to one of them rebuilds little.
    file(STRINGS ${source} apart REGEX "define HWY_TARGET_INCLUDE|shaders.inc" LIMIT_COUNT 1)
    if(NOT apart)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
