# Writes the commit of SOURCE to OUTPUT as C++, and touches the file only when that changes.
cmake_minimum_required(VERSION 3.25)
set(commit "")
# Without this test, a copy of the sources inside another repository would take that one's commit.
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=*
                  WORKING_DIRECTORY ${SOURCE} OUTPUT_VARIABLE commit
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(commit STREQUAL "")
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "constexpr const char* commit = \"@commit@\";\n" @ONLY)
