cmake_minimum_required(VERSION 3.25)
project(cldelta VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Finds bugs in OpenCL compilers and shrinks them to reproducers")

option(CLDELTA_TESTS "Build the tests and benchmarks" ON)
option(CLDELTA_WERROR "Treat compiler warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Targets.cmake)

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)

# Each folder includes only from those before it.
set(CLDELTA_FOLDERS process launch family worker capture lang frontend case reference device oracle
    generator interop finding reducer bisect history report corpus campaign cli)
foreach(folder IN LISTS CLDELTA_FOLDERS)
  add_subdirectory(src/${folder})
endforeach()
cldelta_build_companions()

if(CLDELTA_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  foreach(folder IN ITEMS support simulated ${CLDELTA_FOLDERS} release)
    if(EXISTS ${PROJECT_SOURCE_DIR}/tests/${folder}/CMakeLists.txt)
      add_subdirectory(tests/${folder})
    endif()
  endforeach()
  add_subdirectory(bench)
  add_test(NAME includes COMMAND ${PROJECT_SOURCE_DIR}/tests/check-includes ${CLDELTA_FOLDERS}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()

include(cmake/Package.cmake)
