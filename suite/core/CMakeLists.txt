find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
emden_module(core PUBLIC fmt::fmt PRIVATE yaml-cpp Boost::headers)
target_include_directories(emden_core PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_include_directories(emden_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
