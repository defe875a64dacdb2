option(CLDELTA_STATIC_CLANG "Link Clang's libraries statically" OFF)

# Distributions' CMake packages for Clang insist on every tool being installed; its folder is enough.
set(candidates "")
foreach(version RANGE 15 19)
  list(APPEND candidates /usr/lib/llvm-${version})
endforeach()
find_path(CLDELTA_CLANG_ROOT include/clang/AST/Expr.h HINTS ${candidates} PATHS ${CMAKE_PREFIX_PATH}
          /usr /usr/local DOC "Where Clang 15 to 19 is installed" NO_DEFAULT_PATH)
set(root ${CLDELTA_CLANG_ROOT})
file(GLOB base_header ${root}/lib*/clang/*/include/opencl-c-base.h)
if(NOT base_header OR NOT EXISTS ${root}/include/llvm/Config/llvm-config.h)
  message(FATAL_ERROR "Clang's development files were not found. Install libclang-15-dev, "
          "libclang-cpp15-dev and llvm-15-dev (or a version up to 19), or set CLDELTA_CLANG_ROOT.")
endif()
list(GET base_header 0 base_header)

if(CLDELTA_STATIC_CLANG)
  set(clang_libraries "")
  foreach(part IN ITEMS Frontend Driver Serialization Parse Sema APINotes Analysis ASTMatchers Edit
                        AST Lex Basic Support)
    if(EXISTS ${root}/lib/libclang${part}.a)
      list(APPEND clang_libraries ${root}/lib/libclang${part}.a)
    endif()
  endforeach()
  execute_process(COMMAND ${root}/bin/llvm-config --link-static --libfiles support option
                  frontendopenmp profiledata windowsdriver bitreader mcparser
                  OUTPUT_VARIABLE llvm_libraries COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(llvm_libraries UNIX_COMMAND "${llvm_libraries}")
  set(clang_libraries -Wl,--gc-sections,--as-needed,--start-group ${clang_libraries}
      ${llvm_libraries} -Wl,--end-group z zstd tinfo)
else()
  file(GLOB clang_cpp ${root}/lib*/libclang-cpp.so*)
  file(GLOB llvm ${root}/lib*/libLLVM*.so)
  list(GET clang_cpp 0 clang_cpp)
  list(GET llvm 0 llvm)
  set(clang_libraries ${clang_cpp} ${llvm})
endif()

cldelta_library(frontend cldelta_lang cldelta_process Threads::Threads ${clang_libraries})
# See guard_helper.cpp. The second option keeps a main() that comes from a library, as in tests.
target_link_options(cldelta_frontend INTERFACE LINKER:--wrap=main LINKER:--undefined=main)
target_include_directories(cldelta_frontend SYSTEM PRIVATE ${root}/include)
# GCC warns falsely about Clang's inline functions, even in system headers.
target_compile_options(cldelta_frontend PRIVATE -Wno-nonnull)

# Clang's inline allocators would poison memory that its library, built without the sanitizer, uses.
file(GLOB clang_sources compiler.cpp lower_*.cpp)
set_source_files_properties(${clang_sources} PROPERTIES
                            COMPILE_OPTIONS $<$<CONFIG:Sanitize>:-fno-sanitize=address>)

include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
cldelta_embed(cldelta_frontend base_header.inc ${base_header})
