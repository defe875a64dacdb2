find_package(nlohmann_json REQUIRED)
cldelta_library(report fmt::fmt)
target_link_libraries(cldelta_report PRIVATE nlohmann_json::nlohmann_json)
set_source_files_properties(json.cpp PROPERTIES COMPILE_OPTIONS -O0)
