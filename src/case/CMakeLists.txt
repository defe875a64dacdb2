find_package(tomlplusplus REQUIRED)

cldelta_library(case cldelta_frontend cldelta_launch cldelta_process)
target_link_libraries(cldelta_case PRIVATE tomlplusplus::tomlplusplus)

file(GLOB seeds CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/seeds/*.cl)
cldelta_embed(cldelta_case seeds.inc ${seeds})
