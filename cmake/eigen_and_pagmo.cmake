# Finds Eigen 3.4 or later, and pagmo. Asking for a version would accept only that major version.
find_package(Eigen3 REQUIRED NO_MODULE)
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "emden needs Eigen 3.4 or later, but ${Eigen3_DIR} holds ${Eigen3_VERSION}")
endif()

# pagmo asks for Eigen 3.3, so beside Eigen 5 it would fail or bring in a second Eigen. A stand-in
# package answers it with the one found above.
block(SCOPE_FOR VARIABLES PROPAGATE pagmo_VERSION)
  set(Eigen3_DIR ${PROJECT_BINARY_DIR}/eigen-for-pagmo)
  file(CONFIGURE OUTPUT ${Eigen3_DIR}/Eigen3Config.cmake CONTENT "")
  file(CONFIGURE OUTPUT ${Eigen3_DIR}/Eigen3ConfigVersion.cmake
       CONTENT "set(PACKAGE_VERSION ${Eigen3_VERSION})\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
  find_package(pagmo REQUIRED)
endblock()
