set(Boost_USE_STATIC_LIBS ON)
find_package(Boost CONFIG REQUIRED COMPONENTS program_options)

cldelta_library(cli fmt::fmt Boost::program_options)
foreach(folder IN LISTS CLDELTA_FOLDERS)
  if(TARGET cldelta_${folder} AND NOT folder MATCHES "^(worker|capture|cli)$")
    target_link_libraries(cldelta_cli PUBLIC cldelta_${folder})
  endif()
endforeach()

add_executable(cldelta main.cpp)
target_compile_definitions(cldelta PRIVATE CLDELTA_VERSION="${PROJECT_VERSION}")
target_link_libraries(cldelta PRIVATE cldelta_cli)
install(TARGETS cldelta)
