# Each layer comes after those that it uses. cmake/Layers.cmake explains the words.

if(TBB_FOUND)
  set(threads WITHOUT threads/plain.cpp LIBRARIES TBB::tbb HEADERS tbb/)
else()
  find_package(Threads REQUIRED)
  set(threads WITHOUT threads/tbb.cpp LIBRARIES Threads::Threads)
endif()
if(WIN32)
  set(system WITHOUT posix HEADERS fcntl.h io.h shellapi.h windows.h)
  set(contexts WITHOUT egl LIBRARIES opengl32 HEADERS GL/)
else()
  set(system WITHOUT windows HEADERS fcntl.h spawn.h sys/ unistd.h)
  set(contexts WITHOUT wgl LIBRARIES PkgConfig::epoxy HEADERS epoxy/)
endif()
nebula_layer(platform ${threads} ${system})
if(WIN32)
  # std::codecvt<wchar_t, char>::do_in, which platform/windows/utf8_paths.cpp replaces.
  set(decoder _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
  target_compile_definitions(nebula_platform PRIVATE NEBULA_PATH_DECODER=__wrap_${decoder})
  target_link_options(nebula_platform INTERFACE LINKER:--wrap=${decoder},--undefined=__wrap_${decoder})
endif()
nebula_layer(core USES platform LIBRARIES PkgConfig::hwy HEADERS hwy/)
target_link_libraries(nebula_core PUBLIC fmt::fmt glm::glm)
nebula_layer(platform/graphics USES core COLD ${contexts})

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
  LIBRARIES PkgConfig::epoxy PkgConfig::stb HEADERS epoxy/gl.h stb/ shaders.inc)
target_compile_definitions(nebula_render PRIVATE NEBULA_FONT="${NEBULA_FONT}")
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS render/shaders/*)
nebula_embed(nebula_render shaders ${shaders})
nebula_layer(staging USES render scene prediction)
nebula_layer(editing USES staging flight study COLD
  AVOIDS ${the_disk} core/work/abandonable.h core/work/thread_queue.h future thread render/gl/)

if(NEBULA_IMPORTERS)
  nebula_layer(import USES scene
    LIBRARIES PkgConfig::assimp PkgConfig::yaml PkgConfig::exr PkgConfig::tiff pugixml::pugixml
      meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json ${TINYGLTF_LIBRARY}
    HEADERS assimp/ yaml-cpp/ Iex Imf half.h tiffio.h pugixml.hpp meshoptimizer.h nlohmann/ tiny_gltf.h)
  nebula_layer(export USES bake scene flight study
    LIBRARIES PNG::PNG ZLIB::ZLIB PkgConfig::exr PkgConfig::cairo PkgConfig::stb nlohmann_json::nlohmann_json ${TINYGLTF_LIBRARY}
      meshoptimizer::meshoptimizer
    HEADERS png.h zlib.h cairo.h stb/ Imf nlohmann/ tiny_gltf.h meshoptimizer.h kit.inc blender.inc)
  file(GLOB kit CONFIGURE_DEPENDS export/model/kit/*)
  nebula_embed(nebula_export kit ${kit})
  nebula_embed(nebula_export blender ${CMAKE_CURRENT_SOURCE_DIR}/export/region/blender.py)
  nebula_layer(desktop USES editing import platform/graphics COLD)
endif()

add_subdirectory(api)
