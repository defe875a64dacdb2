cldelta_test(launch cldelta_launch)

# bench/fuzz/run builds this, with Clang.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(protocol_fuzzer protocol_fuzzer.cpp)
  target_link_libraries(protocol_fuzzer PRIVATE cldelta_launch -fsanitize=fuzzer)
endif()
