# cldelta_library(FOLDER LIBRARY...): cldelta_FOLDER, from every source below the current folder.
function(cldelta_library folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(cldelta_${folder} STATIC ${sources})
  target_include_directories(cldelta_${folder} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(cldelta_${folder} PUBLIC ${ARGN})
endfunction()

# cldelta_test(FOLDER LIBRARY...): FOLDER_test, from every *_test.cpp below the current folder.
function(cldelta_test folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${folder}_test ${sources})
  target_compile_options(${folder}_test PRIVATE -O0)
  target_link_libraries(${folder}_test PRIVATE cldelta_test_support GTest::gtest_main ${ARGN})
  add_test(NAME ${folder} COMMAND ${folder}_test --gtest_brief=1)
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
