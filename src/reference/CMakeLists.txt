# GCC 12 drops the rounding in (double)(float)x when it vectorizes two of them.
add_compile_options(-fno-tree-vectorize)
add_compile_options($<$<CONFIG:Release>:-O2>)

add_subdirectory(values)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/reference/values/")
add_library(cldelta_reference STATIC ${sources})
target_link_libraries(cldelta_reference PUBLIC cldelta_reference_values cldelta_case)
