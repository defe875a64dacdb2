# cldelta_library(FOLDER LIBRARY...): cldelta_FOLDER, from every source below the current folder.
function(cldelta_library folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(cldelta_${folder} STATIC ${sources})
  target_include_directories(cldelta_${folder} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(cldelta_${folder} PUBLIC ${ARGN})
endfunction()

# cldelta_test(FOLDER LIBRARY... [SHARDS N]): FOLDER_test, from every *_test.cpp below the current
# folder. With SHARDS, ctest runs it in N parts, FOLDER-1 to FOLDER-N.
function(cldelta_test folder)
  cmake_parse_arguments(PARSE_ARGV 1 test "" SHARDS "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${folder}_test ${sources})
  target_compile_options(${folder}_test PRIVATE -O0)
  target_link_libraries(${folder}_test PRIVATE cldelta_test_support GTest::gtest_main
                        ${test_UNPARSED_ARGUMENTS})
  if(NOT test_SHARDS)
    add_test(NAME ${folder} COMMAND ${folder}_test --gtest_brief=1)
    return()
  endif()
  foreach(shard RANGE 1 ${test_SHARDS})
    math(EXPR index "${shard} - 1")
    add_test(NAME ${folder}-${shard} COMMAND ${folder}_test --gtest_brief=1)
    set_tests_properties(${folder}-${shard} PROPERTIES ENVIRONMENT
                         "GTEST_TOTAL_SHARDS=${test_SHARDS};GTEST_SHARD_INDEX=${index}")
  endforeach()
endfunction()

# Makes the target cldelta also build every other program and module of src/: it starts or loads
# them, and they are installed with it.
function(cldelta_build_companions)
  foreach(folder IN LISTS CLDELTA_FOLDERS)
    get_directory_property(targets DIRECTORY src/${folder} BUILDSYSTEM_TARGETS)
    list(REMOVE_ITEM targets cldelta)
    foreach(target IN LISTS targets)
      get_target_property(type ${target} TYPE)
      if(type MATCHES "^(EXECUTABLE|MODULE_LIBRARY)$")
        add_dependencies(cldelta ${target})
      endif()
    endforeach()
  endforeach()
endfunction()
