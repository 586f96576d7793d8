cmake_minimum_required(VERSION 3.16)
project(nebula_examples LANGUAGES C CXX)

find_package(nebula REQUIRED)

add_executable(flight flight.cpp)
target_compile_features(flight PRIVATE cxx_std_17)
target_link_libraries(flight PRIVATE nebula::nebula)

add_executable(landing landing.c)
target_link_libraries(landing PRIVATE nebula::nebula)
