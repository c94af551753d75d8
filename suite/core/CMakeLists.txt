emden_module(core PUBLIC fmt::fmt PRIVATE yaml-cpp Boost::headers)
target_include_directories(emden_core PRIVATE ${PROJECT_BINARY_DIR}/generated)
