# WebAssembly, by the Emscripten on the path. NEBULA_LIBRARIES names where cmake/third_party was installed.
if(NOT NEBULA_EMSCRIPTEN)
  execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE folder
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  # Remembered, so that later builds need nothing on the path.
  set(NEBULA_EMSCRIPTEN ${folder} CACHE PATH "Emscripten's folder")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES NEBULA_EMSCRIPTEN)
set(CMAKE_FIND_ROOT_PATH ${NEBULA_LIBRARIES})
include(${NEBULA_EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake)
set(ENV{PKG_CONFIG_LIBDIR} ${NEBULA_LIBRARIES}/lib/pkgconfig)

# Everything that is linked together must agree on these. std::jthread is still experimental here.
set(CMAKE_C_FLAGS_INIT "-pthread -msimd128 -fwasm-exceptions")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -fexperimental-library")
# A test of the compiler that links would build a second, debugging copy of the system's libraries.
set(CMAKE_EXE_LINKER_FLAGS_INIT -O1)
