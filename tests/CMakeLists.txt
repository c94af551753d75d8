find_package(GTest REQUIRED)
include(GoogleTest)

# emden_tests(NAME [LABEL label] USES targets...)
# Makes the GoogleTest program test_NAME from the sources in the current directory.
function(emden_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "LABEL" "USES")
  if(NOT test_LABEL)
    set(test_LABEL ${name})
  endif()
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE ${test_USES} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES LABELS ${test_LABEL})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH directory)
  add_subdirectory(${directory})
endforeach()
