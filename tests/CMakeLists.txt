find_package(GTest REQUIRED)
include(GoogleTest)
add_subdirectory(support)

# emden_tests(FOLDER LABEL USES...)
# Makes one GoogleTest program of the sources in tests/FOLDER.
function(emden_tests folder label)
  string(REPLACE / _ target test_${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*_test.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${label})
endfunction()

# The tests mirror the tree, and are labelled by their top folder, or else as being on the papers.
list(REMOVE_ITEM layers app/api)
foreach(folder IN LISTS layers ITEMS app/cli)
  string(REGEX MATCH "^[a-z]+" label ${folder})
  if(folder MATCHES "^(solvers/models|reports/audit)$")
    set(label reproduction)
  endif()
  emden_tests(${folder} ${label} emden_test_support)
endforeach()

foreach(folder IN ITEMS app/api app/python bench fuzz slurm)
  add_subdirectory(${folder})
endforeach()
