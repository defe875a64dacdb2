add_library(cldelta_fuzzed_parsers STATIC ../fuzz/parsers.cpp)
target_link_libraries(cldelta_fuzzed_parsers PUBLIC cldelta_interop cldelta_test_support)
cldelta_test(interop cldelta_fuzzed_parsers)

# bench/fuzz/run builds these, with Clang.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  foreach(parser IN ITEMS case piglit sim source)
    add_executable(${parser}_fuzzer ../fuzz/entry.cpp)
    target_compile_definitions(${parser}_fuzzer PRIVATE CLDELTA_EXERCISE=exercise_${parser})
    target_link_libraries(${parser}_fuzzer PRIVATE cldelta_fuzzed_parsers -fsanitize=fuzzer)
  endforeach()
endif()
