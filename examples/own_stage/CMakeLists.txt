cmake_minimum_required(VERSION 3.25)
project(own_stage LANGUAGES CXX)

if(NOT TARGET emden::emden)
  find_package(emden REQUIRED)
endif()
add_executable(own_stage own_stage.cpp)
target_link_libraries(own_stage PRIVATE emden::emden)
