find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
emden_module(record PUBLIC emden_core PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(emden_record SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
