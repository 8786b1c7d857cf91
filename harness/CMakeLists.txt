pkg_check_modules(HARNESS REQUIRED IMPORTED_TARGET popt jansson libpng libjpeg libexif yaml-0.1 gsl)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(GIF_LIBRARY gif REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "^(tests/|main\\.c$)")

add_library(harness STATIC ${sources})
target_include_directories(harness PUBLIC .)
target_link_libraries(harness PUBLIC mazebench PkgConfig::HARNESS ${CSV_LIBRARY} ${GIF_LIBRARY}
                      ${CMAKE_DL_LIBS} m)

# The program finds its plot scripts and suites relative to itself, here as when installed.
file(RELATIVE_PATH installed_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/mazebench)
set_source_files_properties(system/files.c PROPERTIES
                            COMPILE_DEFINITIONS INSTALLED_DATA="${installed_data}")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/mazebench-data)
foreach(folder scripts datasets)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/mazebench-data/${folder} SYMBOLIC)
endforeach()
target_compile_definitions(harness PUBLIC MAZEBENCH_VERSION="${PROJECT_VERSION}")

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
add_custom_target(build_facts
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=build_facts.h
          "-DCOMPILER=${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}"
          "-DFLAGS=${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/run/build_facts.cmake
  BYPRODUCTS build_facts.h VERBATIM)
add_dependencies(harness build_facts)
set_source_files_properties(run/provenance.c PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

add_executable(program main.c)
target_link_libraries(program PRIVATE harness)
set_target_properties(program PROPERTIES OUTPUT_NAME mazebench
                                         RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(MAZEBENCH_TESTS)
  add_subdirectory(tests)
endif()
