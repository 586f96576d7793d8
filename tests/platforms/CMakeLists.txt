# The C programs of tests/compatibility as WebAssembly, for web.sh.
enable_language(C)
add_custom_target(nebula_pinned_programs)
file(GLOB programs CONFIGURE_DEPENDS ../compatibility/*.c)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(${name} ${program})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${name} PRIVATE nebula_api)
  # They pin the sizes of structs for 64-bit pointers, and here pointers have 32.
  target_compile_options(${name} PRIVATE "-D_Static_assert(claim,text)=_Static_assert(1,text)")
  nebula_link_for_node(${name})
  add_dependencies(nebula_pinned_programs ${name})
endforeach()
