# These use the shared library as an outside program does, with the flag that is hardest on it.
emden_tests(app/api app emden::emden)
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/own_stage own_stage)
target_compile_options(test_app_api  PRIVATE -march=native)
target_compile_options(own_stage PRIVATE -march=native)

add_test(NAME Example.OwnStage COMMAND sh -c [[rm -rf results && "$0" results &&
         grep -q my-cmaes results/report.md]] $<TARGET_FILE:own_stage>)
set_tests_properties(Example.OwnStage PROPERTIES LABELS app)
