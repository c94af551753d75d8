if(NOT EMDEN_PYTHON)
  return()
endif()
get_target_property(python Python::Interpreter IMPORTED_LOCATION)
add_test(NAME Python.Module
         COMMAND ${python} -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(Python.Module PROPERTIES LABELS python TIMEOUT 300
                     ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;OPENBLAS_NUM_THREADS=1")

add_executable(call_cost EXCLUDE_FROM_ALL call_cost.cpp)
target_link_libraries(call_cost PRIVATE emden_layers)
add_custom_target(python_call_cost DEPENDS emden_python USES_TERMINAL
                  COMMAND PYTHONPATH=${PROJECT_BINARY_DIR}/python ${python} -B
                          ${CMAKE_CURRENT_SOURCE_DIR}/call_cost.py $<TARGET_FILE:call_cost>)
