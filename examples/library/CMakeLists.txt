cmake_minimum_required(VERSION 3.16)
project(nebula_examples LANGUAGES C CXX)

find_package(nebula REQUIRED)

add_executable(flight flight.cpp)
target_compile_features(flight PRIVATE cxx_std_17)
target_link_libraries(flight PRIVATE nebula::nebula)

add_executable(landing landing.c)
target_link_libraries(landing PRIVATE nebula::nebula)

add_library(lander_rules STATIC lander/lander.cpp)
target_compile_features(lander_rules PUBLIC cxx_std_17)
target_link_libraries(lander_rules PUBLIC nebula::nebula)

add_executable(lander_unattended lander/unattended.cpp)
target_link_libraries(lander_unattended PRIVATE lander_rules)

find_package(SDL2 QUIET)
find_package(OpenGL QUIET)
if(SDL2_FOUND AND OPENGL_FOUND)
  add_executable(lander lander/window.cpp lander/screen.cpp)
  target_link_libraries(lander PRIVATE lander_rules SDL2::SDL2main SDL2::SDL2 OpenGL::GL)
else()
  message(STATUS "The lander's window needs SDL 2 and OpenGL; on Debian, install libsdl2-dev")
endif()
