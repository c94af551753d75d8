# Settings shared by all of emden's own code. No instruction-set flags belong here: they change
# Eigen's alignment and crash pagmo. The vector kernels choose theirs at run time.
add_library(emden_settings INTERFACE)
target_include_directories(emden_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(emden_settings INTERFACE -Wall -Wextra -Wpedantic
                       # In a unity build, other files' private names are in scope too.
                       $<IF:$<BOOL:${CMAKE_UNITY_BUILD}>,$<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>,-Wshadow>
                       -fno-semantic-interposition
                       $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> # false alarms: GCC bug 105329
                       $<$<BOOL:${EMDEN_WERROR}>:-Werror>)
# Keeps Eigen's allocator the same as in pagmo's binary, also under AddressSanitizer.
target_compile_definitions(emden_settings INTERFACE EIGEN_MALLOC_ALREADY_ALIGNED=1)

# A project that fetches emden passes its own flags down. These undo the ones that would break it.
get_directory_property(inherited COMPILE_OPTIONS)
string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
list(APPEND inherited "${CMAKE_CXX_FLAGS}" "${CMAKE_CXX_FLAGS_${configuration}}")
if(inherited MATCHES "-m(arch|avx|fma)" AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(emden_settings INTERFACE -march=x86-64 -mno-avx)
endif()
if(inherited MATCHES "-Ofast|-ffast-math|-ffinite-math-only")
  target_compile_options(emden_settings INTERFACE -fno-fast-math)
endif()
target_compile_options(emden_settings INTERFACE "$<$<CONFIG:>:-O3;-DNDEBUG>")

# Every layer so far, for the programs that stand on all of them.
add_library(emden_layers INTERFACE)

# Makes a library, such as emden_core_numerics, of the sources in a folder, on top of the last one.
function(emden_layer folder)
  string(REPLACE / _ target emden_${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} STATIC ${sources})
  get_target_property(below emden_layers INTERFACE_LINK_LIBRARIES)
  if(NOT below)
    set(below emden_settings)
  endif()
  target_link_libraries(${target} PUBLIC ${below})
  set_target_properties(emden_layers PROPERTIES INTERFACE_LINK_LIBRARIES ${target})
  set_property(GLOBAL APPEND PROPERTY emden_objects $<TARGET_OBJECTS:${target}>)
  # Highway includes such a file once for each instruction set.
  list(FILTER sources INCLUDE REGEX "_kernels\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
