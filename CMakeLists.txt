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
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(NLopt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
include(cmake/eigen_and_pagmo.cmake)

include(GNUInstallDirs)
include(cmake/layers.cmake)

# The layers, from the bottom up. A folder may use only those before it, and ci/layers checks that.
set(layers
    core core/numerics
    problems/language problems/system problems/files
    solvers/models
    solvers/optimizers solvers/optimizers/global solvers/optimizers/local
    solvers/optimizers/least_squares solvers/optimizers/chain
    solvers/discretisation solvers/collocation solvers/verdict solvers/evolution
    solvers/numbers solvers/spectrum solvers/fitting solvers/branches solvers/network_fit solvers
    suite/scoring suite/study suite/papers suite/store suite/run suite/solve
    reports/statistics reports/render reports/common reports/outputs reports/comparison
    reports/audit reports/trends reports
    app/api app/track)
foreach(layer IN LISTS layers)
  emden_layer(${layer})
endforeach()

# What each layer takes from outside.
target_link_libraries(emden_core PUBLIC fmt::fmt Boost::headers nlohmann_json::nlohmann_json
                      PRIVATE TBB::tbb
                      $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
target_include_directories(emden_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(emden_core_numerics PUBLIC Eigen3::Eigen hwy::hwy)
target_link_libraries(emden_problems_language PRIVATE PkgConfig::utf8proc)
target_link_libraries(emden_solvers_optimizers PUBLIC NLopt::nlopt)
target_link_libraries(emden_solvers_optimizers_global PUBLIC Pagmo::pagmo)

include(cmake/embedded.cmake)
include(cmake/provenance.cmake)
add_subdirectory(app/cli)
include(cmake/library.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/package.cmake)
endif()
if(EMDEN_PYTHON)
  add_subdirectory(app/python python)
endif()
if(EMDEN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
