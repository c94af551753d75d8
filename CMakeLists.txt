cmake_minimum_required(VERSION 3.25)
project(emden VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Neural solvers and optimizer benchmarks for singular differential equations")

option(EMDEN_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(EMDEN_BENCHMARKS "Build the benchmarks" OFF)
option(EMDEN_PYTHON "Build the Python module" OFF)
option(EMDEN_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(NLopt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pagmo REQUIRED)
find_package(TBB REQUIRED)
find_package(yaml-cpp REQUIRED)

include(GNUInstallDirs)
include(cmake/modules.cmake)

# Each module's own CMakeLists.txt says which others it may use.
file(GLOB modules CONFIGURE_DEPENDS problems/CMakeLists.txt reports/CMakeLists.txt
     reports/*/CMakeLists.txt solvers/CMakeLists.txt solvers/*/CMakeLists.txt
     suite/*/CMakeLists.txt)
foreach(module IN LISTS modules)
  cmake_path(GET module PARENT_PATH directory)
  add_subdirectory(${directory})
endforeach()

include(cmake/library.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/package.cmake)
endif()
if(EMDEN_PYTHON)
  add_subdirectory(python)
endif()
if(EMDEN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
