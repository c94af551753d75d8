# For tests that use the built program as its users do.
add_library(emden_test_support STATIC support.cpp)
target_link_libraries(emden_test_support PUBLIC emden_layers)
target_compile_definitions(emden_test_support PRIVATE EMDEN_PROGRAM="$<TARGET_FILE:emden_cli>")
target_compile_definitions(emden_test_support PUBLIC EMDEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(emden_test_support emden_cli)
