file(GLOB tests CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS tests)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE ..)
  target_link_libraries(${name} PRIVATE mazebench PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
target_link_options(test_no_memory PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=free
                                           LINKER:--wrap=realloc,--wrap=reallocarray)
target_link_options(test_count_failures PRIVATE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=pthread_create)
