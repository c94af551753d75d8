# Builds the data under problems/ into the program, so that it needs no data directory.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/problems problems/*.yaml
     problems/*.csv)
set(entries "")
foreach(file IN LISTS files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS problems/${file})
  file(READ problems/${file} text)
  string(APPEND entries "{\"${file}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/embedded_files.inc CONTENT "@entries@" @ONLY)
target_include_directories(emden_problems_files PRIVATE ${PROJECT_BINARY_DIR}/generated)
