# How programs are linked as WebAssembly.

option(NEBULA_QUICK_LINK "Link WebAssembly in seconds, and leave it larger and slower" OFF)

# Warnings that come only of the target: some loops have no vector form, some flags and attributes
# mean nothing, and size_t has 32 bits. tests/platforms/web.sh checks that the results are the same.
add_compile_options(-Wno-pass-failed -Wno-unused-command-line-argument -Wno-pragma-clang-attribute
  -Wno-shorten-64-to-32)

function(nebula_link_webassembly target)
  # Where memory may grow, new throws std::bad_alloc once it cannot.
  target_link_options(${target} PRIVATE -Wno-pthreads-mem-growth -Wno-version-check
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=128MB -sMAXIMUM_MEMORY=2GB
    -sSTACK_SIZE=2MB -sDEFAULT_PTHREAD_STACK_SIZE=2MB ${ARGN})
endfunction()

# Makes nebula.js, an ES module for a worker to load, and nebula.wasm. That worker must stay idle,
# since it starts the threads and serves their calls on files. More arguments go to the linker.
function(nebula_link_for_browser target)
  nebula_link_webassembly(${target} $<IF:$<BOOL:${NEBULA_QUICK_LINK}>,-O1$<SEMICOLON>--profiling-funcs,-O2>
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sFORCE_FILESYSTEM -sPTHREAD_POOL_SIZE_STRICT=0
    -sEXPORTED_FUNCTIONS=_main,_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=FS,ENV,HEAPU8,wasmMemory,stringToNewUTF8,UTF8ToString ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME nebula)
endfunction()

# Makes a program for Node.js that uses the real files, with which the checks run the same code.
function(nebula_link_for_node target)
  set(prelude ${PROJECT_SOURCE_DIR}/cmake/node_prelude.js)
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${prelude})
  nebula_link_webassembly(${target} -O1 -sENVIRONMENT=node -sNODERAWFS -sPROXY_TO_PTHREAD -sEXIT_RUNTIME
    -sEXPORTED_RUNTIME_METHODS=ENV --pre-js=${prelude} ${ARGN})
endfunction()
