find_package(Boost 1.81 REQUIRED)
cldelta_library(process fmt::fmt Threads::Threads)
target_link_libraries(cldelta_process PRIVATE Boost::headers)
set_source_files_properties(child.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
