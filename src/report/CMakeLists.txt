find_package(nlohmann_json REQUIRED)
cldelta_library(report cldelta_history nlohmann_json::nlohmann_json)
cldelta_embed(cldelta_report page.inc ${CMAKE_CURRENT_SOURCE_DIR}/page/style.css
              ${CMAKE_CURRENT_SOURCE_DIR}/page/script.js)
