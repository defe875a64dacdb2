include(${PROJECT_SOURCE_DIR}/cmake/Clang.cmake)

cldelta_library(frontend cldelta_lang cldelta_process Threads::Threads ${clang_libraries})
# See guard_helper.cpp. The second option keeps a main() that comes from a library, as in tests.
target_link_options(cldelta_frontend INTERFACE LINKER:--wrap=main LINKER:--undefined=main)
target_include_directories(cldelta_frontend SYSTEM PRIVATE ${clang_root}/include)
# GCC warns falsely about Clang's inline functions, even in system headers.
target_compile_options(cldelta_frontend PRIVATE -Wno-nonnull)

# Clang's inline allocators would poison memory that its library, built without the sanitizer, uses.
file(GLOB clang_sources admitted_files.cpp compiler.cpp include_search.cpp lexer.cpp lower_*.cpp
     set_up.cpp)
set_source_files_properties(${clang_sources} PROPERTIES
                            COMPILE_OPTIONS $<$<CONFIG:Sanitize>:-fno-sanitize=address>)

include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
cldelta_embed(cldelta_frontend base_header.inc ${clang_base_header})
