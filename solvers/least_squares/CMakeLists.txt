emden_module(least_squares PUBLIC emden_objective Eigen3::Eigen)
