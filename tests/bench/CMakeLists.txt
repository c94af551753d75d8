if(NOT EMDEN_BENCHMARKS)
  return()
endif()
find_package(benchmark REQUIRED)
find_package(Ceres QUIET)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(emden_bench ${sources})
target_link_libraries(emden_bench PRIVATE emden_modules emden_test_support hwy::hwy NLopt::nlopt
                      Pagmo::pagmo benchmark::benchmark_main)
set_source_files_properties(limit_bench.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(Ceres_FOUND)
  # The baseline gets every advantage. Its native code holds no Eigen, whose alignment would change.
  add_library(ceres_residuals OBJECT ceres/residuals.cpp)
  target_link_libraries(ceres_residuals PRIVATE emden_settings)
  target_compile_options(ceres_residuals PRIVATE -march=native)
  target_sources(emden_bench PRIVATE ceres/ceres_bench.cpp)
  target_link_libraries(emden_bench PRIVATE ceres_residuals Ceres::ceres)
else()
  message(WARNING "Ceres (libceres-dev) is missing, so the benchmarks lack that baseline.")
endif()
