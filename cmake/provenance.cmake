# Provenance: the versions that this build stands on, and its commit as of each build.
set(libraries "Boost=${Boost_VERSION}" "Eigen=${Eigen3_VERSION}" "fmt=${fmt_VERSION}"
    "Highway=${hwy_VERSION}" "NLopt=${NLopt_VERSION}" "nlohmann-json=${nlohmann_json_VERSION}"
    "pagmo=${pagmo_VERSION}" "yaml-cpp=${yaml-cpp_VERSION}")
list(TRANSFORM libraries REPLACE "(.*)=(.*)" "{\"\\1\", \"\\2\"}")
list(JOIN libraries ", " libraries)
file(GENERATE OUTPUT generated/build_facts.inc CONTENT "\
constexpr const char* version = \"${PROJECT_VERSION}\";
constexpr const char* compiler = \"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\";
constexpr const char* build_type = \"$<CONFIG>\";
constexpr std::pair<const char*, const char*> libraries[] = {${libraries}};
")
set(write_commit ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
    -DOUTPUT=${PROJECT_BINARY_DIR}/generated/commit.inc -P ${PROJECT_SOURCE_DIR}/cmake/commit.cmake)
execute_process(COMMAND ${write_commit})
add_custom_target(emden_commit COMMAND ${write_commit} BYPRODUCTS generated/commit.inc VERBATIM)
add_dependencies(emden_suite_run emden_commit)
target_include_directories(emden_suite_run PRIVATE ${PROJECT_BINARY_DIR}/generated)
