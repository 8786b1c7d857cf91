cmake_minimum_required(VERSION 3.21)
project(mazebench VERSION 0.3.0 LANGUAGES C
        DESCRIPTION "Benchmark and comparison suite for grid pathfinders and path counters")

option(MAZEBENCH_HARNESS "Build the mazebench program" ${PROJECT_IS_TOP_LEVEL})
option(MAZEBENCH_TESTS "Build the tests (needs cmocka)" OFF)
option(MAZEBENCH_STRICT "Make warnings errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
                    -Wcast-qual -Wwrite-strings -Wformat=2 -Wvla -Wundef
                    $<$<BOOL:${MAZEBENCH_STRICT}>:-Werror>)
# Whole-number constants are enumerators here, which C makes plain ints; C++ deprecates mixing them
# with reals, and clang carries that warning over.
add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>)

# A parent project that names no build type would otherwise get unoptimised kernels.
add_compile_options($<$<CONFIG:>:-O3>)

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
if(MAZEBENCH_TESTS)
  enable_testing()
  pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
  # cmocka 2 deprecates assertions whose replacements cmocka 1.1 lacks. The spelling is its own.
  target_compile_definitions(PkgConfig::CMOCKA INTERFACE CMOCKA_DISABLE_DEPRECTATION_WARNINGS)
endif()

add_subdirectory(algorithms)
if(MAZEBENCH_HARNESS)
  add_subdirectory(harness)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(scripts/packaging/install.cmake)
endif()
