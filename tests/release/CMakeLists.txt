foreach(name IN ITEMS commands installed stored worker)
  add_test(NAME release-${name}
           COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py ${PROJECT_BINARY_DIR})
  set_tests_properties(release-${name} PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endforeach()
