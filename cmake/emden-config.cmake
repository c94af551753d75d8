include(CMakeFindDependencyMacro)
find_dependency(pagmo)
find_dependency(nlohmann_json)
include(${CMAKE_CURRENT_LIST_DIR}/emden-targets.cmake)
