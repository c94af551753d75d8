find_package(Python REQUIRED COMPONENTS Interpreter Development.Module GLOBAL)
find_package(pybind11 REQUIRED CONFIG)

# The package is assembled in this directory's build tree, from where it can be imported.
set(package ${CMAKE_CURRENT_BINARY_DIR}/emden)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(emden_python NO_EXTRAS ${sources})
set_target_properties(emden_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
                      UNITY_BUILD ON)
target_link_libraries(emden_python PRIVATE emden_layers)
target_link_options(emden_python PRIVATE LINKER:--exclude-libs,ALL)
target_compile_definitions(emden_python PRIVATE EMDEN_VERSION="${PROJECT_VERSION}")

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} emden/*.py emden/*.pyi
     emden/py.typed)
foreach(file IN LISTS files)
  configure_file(${file} ${file} COPYONLY)
endforeach()
