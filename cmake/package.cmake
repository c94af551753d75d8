# What `cmake --install` and `cpack` deliver. Nothing in it holds an absolute path, so it can move.
include(CMakePackageConfigHelpers)

set(config_directory ${CMAKE_INSTALL_LIBDIR}/cmake/emden)
write_basic_package_version_file(emden-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS emden_cli)
install(TARGETS emden EXPORT emden-targets)
install(EXPORT emden-targets NAMESPACE emden:: DESTINATION ${config_directory})
install(FILES cmake/emden-config.cmake ${PROJECT_BINARY_DIR}/emden-config-version.cmake
        DESTINATION ${config_directory})
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/ TYPE INCLUDE)
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The emden project")
set(CPACK_PACKAGE_DESCRIPTION "Solves differential equations with small neural networks, and
compares the optimizers that train them. Holds the program and the C++ library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
# Besides the shared libraries: gnuplot draws the figures, and the headers include the others.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot, libpagmo-dev, nlohmann-json3-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
include(CPack)
