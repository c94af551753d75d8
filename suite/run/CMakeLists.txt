emden_module(run PUBLIC emden_record emden_chain emden_model
             PRIVATE emden_process emden_problem emden_whole nlohmann_json::nlohmann_json
                     TBB::tbb Boost::headers)

# Provenance: the versions that this build stands on, and its commit as of each build.
set(libraries "Boost=${Boost_VERSION}" "Eigen=${Eigen3_VERSION}" "fmt=${fmt_VERSION}"
    "Highway=${hwy_VERSION}" "NLopt=${NLopt_VERSION}" "nlohmann-json=${nlohmann_json_VERSION}"
    "pagmo=${pagmo_VERSION}" "yaml-cpp=${yaml-cpp_VERSION}")
list(TRANSFORM libraries REPLACE "(.*)=(.*)" "{\"\\1\", \"\\2\"}")
list(JOIN libraries ", " libraries)
file(GENERATE OUTPUT build_facts.inc CONTENT "\
constexpr const char* version = \"${PROJECT_VERSION}\";
constexpr const char* compiler = \"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\";
constexpr const char* build_type = \"$<CONFIG>\";
constexpr std::pair<const char*, const char*> libraries[] = {${libraries}};
")
set(write_commit ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
    -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/commit.inc -P ${PROJECT_SOURCE_DIR}/cmake/commit.cmake)
execute_process(COMMAND ${write_commit})
add_custom_target(emden_commit COMMAND ${write_commit} BYPRODUCTS commit.inc VERBATIM)
add_dependencies(emden_run emden_commit)
target_include_directories(emden_run PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
