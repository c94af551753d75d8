emden_tests(run USES emden_run emden_test_support nlohmann_json::nlohmann_json)
