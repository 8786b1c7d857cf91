pkg_check_modules(MAZEBENCH_GMP REQUIRED IMPORTED_TARGET GLOBAL gmp)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources EXCLUDE REGEX "^(tests|examples)/")
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "\\.isa\\.c$")
list(REMOVE_ITEM sources ${kernels})

# Position-independent code would otherwise inline no function that is not static.
add_compile_options(-fno-semantic-interposition)

add_library(mazebench STATIC ${sources})
add_library(mazebench::mazebench ALIAS mazebench)
target_include_directories(mazebench
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE .)
target_link_libraries(mazebench PUBLIC PkgConfig::MAZEBENCH_GMP PRIVATE Threads::Threads m)

# Every *.isa.c file is compiled once per instruction set; registry/isa.c checks for the same
# features at run time.
set(levels portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND levels avx2 avx512)
endif()
set(MAZEBENCH_ONLY_ISA "" CACHE STRING "Compile the kernels for this level alone, as scripts/regress does")
if(MAZEBENCH_ONLY_ISA)
  set(levels ${MAZEBENCH_ONLY_ISA})
  add_compile_definitions(MB_ONLY_ISA=${MAZEBENCH_ONLY_ISA})
endif()
set(avx2_flags -mavx2 -mfma -mbmi -mbmi2 -mlzcnt -mpopcnt)
set(avx512_flags ${avx2_flags} -mavx512f -mavx512vl -mavx512bw -mavx512dq -mavx512cd -mavx512ifma
                 -mavx512vbmi -mavx512vbmi2 -mavx512vpopcntdq -mavx512bitalg -mgfni)
foreach(level IN LISTS levels)
  add_library(mazebench_${level} OBJECT ${kernels})
  target_include_directories(mazebench_${level} PRIVATE . include)
  target_compile_definitions(mazebench_${level} PRIVATE MB_ISA_LEVEL=${level})
  target_compile_options(mazebench_${level} PRIVATE ${${level}_flags} -Wno-psabi)
  target_link_libraries(mazebench_${level} PRIVATE PkgConfig::MAZEBENCH_GMP)
  target_sources(mazebench PRIVATE $<TARGET_OBJECTS:mazebench_${level}>)
endforeach()

if(MAZEBENCH_TESTS)
  add_subdirectory(tests)
endif()
