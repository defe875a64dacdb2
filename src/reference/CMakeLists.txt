# GCC 12 drops the rounding in (double)(float)x when it vectorizes two of them.
add_compile_options(-fno-tree-vectorize)

add_subdirectory(values)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/reference/values/")
add_library(cldelta_reference STATIC ${sources})
target_link_libraries(cldelta_reference PUBLIC cldelta_reference_values cldelta_case)
file(GLOB hot_sources CONFIGURE_DEPENDS machine/*.cpp memory/*.cpp)
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
