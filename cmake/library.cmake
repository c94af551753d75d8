# emden::emden: every layer in one shared library, with the headers that <emden/emden.hpp> needs.

# Copies a header, and those it includes, to where `#include <emden/...>` finds them.
function(emden_publish_header header published)
  get_property(done GLOBAL PROPERTY emden_published)
  if(header IN_LIST done)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY emden_published ${header})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX MATCHALL "#include \"[^\"]+" includes "${text}")
  list(TRANSFORM includes REPLACE "#include \"" "")
  string(REPLACE "#include \"" "#include \"emden/" text "${text}")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/emden/${published} CONTENT "@text@" @ONLY)
  foreach(included IN LISTS includes)
    emden_publish_header(${included} ${included})
  endforeach()
endfunction()
emden_publish_header(app/api/emden.hpp emden.hpp)

get_property(objects GLOBAL PROPERTY emden_objects)
add_library(emden SHARED ${objects})
add_library(emden::emden ALIAS emden)
set_target_properties(emden PROPERTIES LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_libraries(emden PUBLIC Pagmo::pagmo nlohmann_json::nlohmann_json PRIVATE emden_layers)
target_include_directories(emden INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(emden INTERFACE cxx_std_20)

# A program built with -march=native aligns Eigen's objects differently. Exporting only emden's own
# symbols keeps its Eigen code from replacing ours. The definition keeps pagmo's cmaes and xnes,
# which hold Eigen objects, from crashing in that program.
target_link_options(emden PRIVATE LINKER:--version-script=${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_compile_definitions(emden INTERFACE EIGEN_DONT_VECTORIZE)
