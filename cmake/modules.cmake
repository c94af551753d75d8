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

# Every module, for the programs that stand on all of them.
add_library(emden_modules INTERFACE)

# emden_module(NAME [PUBLIC targets...] [PRIVATE targets...])
# Makes the library emden_NAME from the sources in the current directory.
function(emden_module name)
  cmake_parse_arguments(PARSE_ARGV 1 uses "" "" "PUBLIC;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(emden_${name} STATIC ${sources})
  target_link_libraries(emden_${name} PUBLIC emden_settings ${uses_PUBLIC} PRIVATE ${uses_PRIVATE})
  target_link_libraries(emden_modules INTERFACE emden_${name})
endfunction()
