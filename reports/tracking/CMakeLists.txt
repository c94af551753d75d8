emden_module(tracking PUBLIC emden_report_parts PRIVATE nlohmann_json::nlohmann_json)
