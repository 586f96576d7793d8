# Each layer comes after those that it uses. cmake/Layers.cmake explains the words.

if(TBB_FOUND)
  set(threads WITHOUT threads/plain.cpp threads/lasting.cpp LIBRARIES TBB::tbb HEADERS tbb/)
elseif(EMSCRIPTEN)
  set(threads WITHOUT threads/plain.cpp threads/tbb.cpp)
else()
  find_package(Threads REQUIRED)
  set(threads WITHOUT threads/lasting.cpp threads/tbb.cpp LIBRARIES Threads::Threads)
endif()
if(WIN32)
  set(system WITHOUT posix web HEADERS fcntl.h io.h shellapi.h windows.h)
  set(contexts WITHOUT egl webgl LIBRARIES opengl32 HEADERS GL/)
elseif(EMSCRIPTEN)
  set(system WITHOUT windows posix/fonts.cpp posix/interrupts.cpp posix/processes.cpp HEADERS fcntl.h unistd.h)
  set(contexts WITHOUT egl wgl HEADERS emscripten/ GLES3/)
else()
  set(system WITHOUT windows web HEADERS fcntl.h spawn.h sys/ unistd.h)
  set(contexts WITHOUT wgl webgl LIBRARIES PkgConfig::epoxy HEADERS epoxy/)
endif()
# A layer's web/ takes the place of what needs a library that a browser does without.
if(EMSCRIPTEN)
  set(vectors WITHOUT math/simd.cpp)
  set(opengl WITHOUT gl/opengl.cpp HEADERS emscripten/)
  set(readers WITHOUT models/model_assimp.cpp pictures/picture_exr.cpp pictures/picture_tiff.cpp
    LIBRARIES ${TINYOBJ_LIBRARY} HEADERS tiny_obj_loader.h)
  set(writers WITHOUT atlas/drawing_image.cpp maps/exr_file.cpp)
else()
  set(vectors WITHOUT web)
  set(opengl WITHOUT gl/webgl.cpp LIBRARIES PkgConfig::epoxy)
  set(readers WITHOUT web LIBRARIES PkgConfig::assimp PkgConfig::exr PkgConfig::tiff
    HEADERS assimp/ Iex Imf half.h tiffio.h)
  set(writers WITHOUT web LIBRARIES PkgConfig::exr PkgConfig::cairo HEADERS cairo.h Imf)
endif()

nebula_layer(platform ${threads} ${system})
if(WIN32)
  # std::codecvt<wchar_t, char>::do_in, which platform/windows/utf8_paths.cpp replaces.
  set(decoder _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  target_compile_definitions(nebula_platform PRIVATE NEBULA_PATH_DECODER=__wrap_${decoder})
  target_link_options(nebula_platform INTERFACE LINKER:--wrap=${decoder},--undefined=__wrap_${decoder})
elseif(EMSCRIPTEN)
  target_compile_options(nebula_platform PRIVATE --embed-dir=${NEBULA_LIBRARIES}/fonts -Wno-c23-extensions
    -Wno-unused-private-field)
endif()
nebula_layer(core USES platform LIBRARIES PkgConfig::hwy HEADERS hwy/ fast_float/ ${vectors})
target_link_libraries(nebula_core PUBLIC fmt::fmt glm::glm)
nebula_layer(platform/graphics USES core COLD ${contexts})
if(EMSCRIPTEN)
  target_link_options(nebula_platform_graphics INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
endif()

nebula_layer(noise USES core LIBRARIES PkgConfig::hwy HEADERS hwy/)
nebula_layer(planet USES noise)
# A world on disk is taken only by the code that made it.
file(GLOB_RECURSE world_code CONFIGURE_DEPENDS planet/geography/* planet/features/* planet/climate/* noise/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${world_code})
set(world_print "")
foreach(file IN LISTS world_code)
  file(SHA1 ${file} print)
  string(SHA1 world_print "${world_print}${print}")
endforeach()
target_compile_definitions(nebula_planet PRIVATE NEBULA_WORLD_CODE="${world_print}")
nebula_layer(population USES planet)
nebula_layer(presets USES population COLD)
nebula_layer(bake USES population LIBRARIES meshoptimizer::meshoptimizer HEADERS meshoptimizer.h)

nebula_layer(orbit USES core)
nebula_layer(gravity USES orbit LIBRARIES PkgConfig::hwy HEADERS hwy/)
nebula_layer(simulation USES gravity)
nebula_layer(prediction USES simulation)
nebula_layer(flight USES prediction)
nebula_layer(almanac USES simulation)
nebula_layer(study USES simulation)

# From here on, files come from a FileStore.
set(the_disk core/disk.h core/files.h core/output_set.h platform/ fstream)
nebula_layer(document USES planet simulation AVOIDS ${the_disk}
  LIBRARIES PkgConfig::toml ${CSV_LIBRARY} HEADERS toml++/ csv.h)
nebula_layer(scene USES document presets almanac AVOIDS ${the_disk}
  LIBRARIES PkgConfig::toml PkgConfig::stb HEADERS stb/)
nebula_layer(game USES scene prediction COLD AVOIDS ${the_disk})
nebula_layer(streaming USES bake)

nebula_layer(render USES bake simulation
  LIBRARIES PkgConfig::stb HEADERS epoxy/gl.h GLES3/ stb/ shaders.inc ${opengl})
target_compile_definitions(nebula_render PRIVATE NEBULA_FONT="${NEBULA_FONT}")
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS render/shaders/*)
nebula_embed(nebula_render shaders ${shaders})
nebula_layer(staging USES render scene prediction)
nebula_layer(editing USES staging flight study COLD
  AVOIDS ${the_disk} core/work/abandonable.h core/work/thread_queue.h future thread render/gl/)

if(NEBULA_IMPORTERS)
  nebula_layer(import USES scene ${readers}
    LIBRARIES PkgConfig::yaml pugixml::pugixml meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json ${TINYGLTF_LIBRARY}
    HEADERS yaml-cpp/ pugixml.hpp meshoptimizer.h nlohmann/ tiny_gltf.h)
  nebula_layer(export USES bake scene flight study ${writers}
    LIBRARIES PNG::PNG ZLIB::ZLIB PkgConfig::stb nlohmann_json::nlohmann_json ${TINYGLTF_LIBRARY}
      meshoptimizer::meshoptimizer
    HEADERS png.h zlib.h stb/ nlohmann/ tiny_gltf.h meshoptimizer.h kit.inc blender.inc)
  file(GLOB kit CONFIGURE_DEPENDS export/model/kit/*)
  nebula_embed(nebula_export kit ${kit})
  nebula_embed(nebula_export blender ${CMAKE_CURRENT_SOURCE_DIR}/export/region/blender.py)
  nebula_layer(desktop USES editing import platform/graphics COLD)
  nebula_layer(workbench USES desktop export COLD)
endif()

add_subdirectory(api)
