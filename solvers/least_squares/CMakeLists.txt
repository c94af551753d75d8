emden_module(least_squares PUBLIC emden_objective Eigen3::Eigen PRIVATE hwy::hwy)
set_source_files_properties(dense_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
