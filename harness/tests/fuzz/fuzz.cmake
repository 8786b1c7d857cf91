# NAME.c here is the libFuzzer target fuzz_NAME, which scripts/fuzz builds and runs. Other builds
# only compile them, so that they keep up with the code.
option(MAZEBENCH_FUZZ "Link the fuzz targets (needs clang)" OFF)
file(GLOB fuzzers CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
foreach(source IN LISTS fuzzers)
  cmake_path(GET source STEM name)
  if(MAZEBENCH_FUZZ)
    add_executable(fuzz_${name} ${source})
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${source})
  endif()
  target_link_libraries(fuzz_${name} PRIVATE harness)
endforeach()
