add_library(cldelta_test_support STATIC paths.cpp)
target_include_directories(cldelta_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(cldelta_test_support PRIVATE
  CLDELTA_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CLDELTA_BINARY_DIR="${PROJECT_BINARY_DIR}")
