file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(emden_cli ${sources})
set_target_properties(emden_cli PROPERTIES OUTPUT_NAME emden
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(emden_cli PRIVATE emden_layers CLI11::CLI11)
target_compile_definitions(emden_cli PRIVATE EMDEN_VERSION="${PROJECT_VERSION}")
