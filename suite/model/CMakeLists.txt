emden_module(model PUBLIC emden_problem nlohmann_json::nlohmann_json PRIVATE hwy::hwy)
