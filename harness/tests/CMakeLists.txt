file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC harness PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC PROGRAM="$<TARGET_FILE:program>"
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" PLUGIN_DIR="${CMAKE_CURRENT_BINARY_DIR}/plugins")
add_dependencies(test_support program)

# plugins/NAME.c becomes PLUGIN_DIR/NAME.so.
file(GLOB plugins CONFIGURE_DEPENDS plugins/*.c ${PROJECT_SOURCE_DIR}/algorithms/examples/plugin.c)
foreach(source IN LISTS plugins)
  cmake_path(GET source STEM name)
  add_library(plugin_${name} MODULE ${source})
  target_include_directories(plugin_${name} PRIVATE ${PROJECT_SOURCE_DIR}/algorithms/include)
  target_link_libraries(plugin_${name} PRIVATE mazebench)
  set_target_properties(plugin_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                                                  LIBRARY_OUTPUT_DIRECTORY plugins)
  add_dependencies(test_support plugin_${name})
endforeach()

file(GLOB tests CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS tests)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

include(fuzz/fuzz.cmake)
