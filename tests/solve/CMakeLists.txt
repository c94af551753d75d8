emden_tests(solve USES emden_test_support nlohmann_json::nlohmann_json)
