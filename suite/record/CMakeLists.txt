emden_module(record PUBLIC emden_core PRIVATE nlohmann_json::nlohmann_json)
