# Finds Clang, and sets clang_root, clang_libraries and clang_base_header.
set(CLDELTA_STATIC_CLANG AUTO CACHE STRING
    "Link Clang statically: ON for every program, AUTO for cldelta if that can be done, or OFF")

# scripts/install-packages has the same two numbers.
set(oldest 15)
set(newest 23)
string(CONCAT advice "cldelta needs Clang ${oldest} to ${newest}. Run scripts/install-packages "
       "build, or set CLDELTA_CLANG_ROOT to the folder that holds its include/ and lib/.")

# Distributions' CMake packages for Clang insist on every tool being installed; its folder is enough.
set(supported_roots "")
foreach(version RANGE ${oldest} ${newest})
  list(APPEND supported_roots /usr/lib/llvm-${version})
endforeach()
file(GLOB all_roots /usr/lib/llvm-*)
find_path(CLDELTA_CLANG_ROOT include/clang/AST/Expr.h HINTS ${supported_roots}
          PATHS ${CMAKE_PREFIX_PATH} /usr /usr/local ${all_roots}
          DOC "Where Clang ${oldest} to ${newest} is installed" NO_DEFAULT_PATH)
set(clang_root ${CLDELTA_CLANG_ROOT})

# The next run searches again, and so finds what has been installed meanwhile.
function(refuse_clang problem)
  unset(CLDELTA_CLANG_ROOT CACHE)
  message(FATAL_ERROR "${problem} ${advice}")
endfunction()

if(NOT clang_root)
  refuse_clang("Clang's development files were not found.")
endif()
set(version_file ${clang_root}/include/clang/Basic/Version.inc)
if(NOT EXISTS ${version_file})
  refuse_clang("${clang_root} does not hold Clang's development files.")
endif()
file(STRINGS ${version_file} version REGEX "^#define CLANG_VERSION_MAJOR ")
string(REGEX MATCH "[0-9]+" version "${version}")
if(version LESS oldest OR version GREATER newest)
  refuse_clang("${clang_root} holds Clang ${version}, which is not supported.")
endif()

# first_file(VARIABLE PATTERN): the first match below Clang's folder, which must have one.
function(first_file variable pattern)
  file(GLOB matches ${clang_root}/${pattern})
  if(NOT matches)
    refuse_clang("${clang_root} lacks ${pattern}.")
  endif()
  list(GET matches 0 match)
  set(${variable} ${match} PARENT_SCOPE)
endfunction()

first_file(llvm_header include/llvm/Config/llvm-config.h)
first_file(clang_base_header lib*/clang/*/include/opencl-c-base.h)

# Each version splits its code differently; the linker takes only what it needs.
file(GLOB clang_archives ${clang_root}/lib*/libclang[A-Z]*.a)
file(GLOB llvm_archives ${clang_root}/lib*/libLLVM*.a)
set(static_clang -Wl,--gc-sections,--as-needed,--start-group ${clang_archives} ${llvm_archives}
    -Wl,--end-group)
set(lacking "")
if(NOT clang_archives OR NOT llvm_archives)
  set(lacking "the static libraries of Clang and LLVM")
endif()
foreach(name IN ITEMS z zstd tinfo)
  find_library(CLDELTA_LIBRARY_${name} ${name})
  if(NOT CLDELTA_LIBRARY_${name})
    set(lacking "the development files of lib${name}")
  endif()
  list(APPEND static_clang ${CLDELTA_LIBRARY_${name}})
endforeach()

if(CLDELTA_STATIC_CLANG AND NOT CLDELTA_STATIC_CLANG STREQUAL AUTO)
  if(lacking)
    message(FATAL_ERROR "CLDELTA_STATIC_CLANG needs ${lacking}. Run scripts/install-packages build.")
  endif()
  set(clang_libraries ${static_clang})
  return()
endif()

first_file(clang_cpp lib*/libclang-cpp.so*)
first_file(llvm lib*/libLLVM*.so)
set(clang_libraries ${clang_cpp} ${llvm})
# Loading those two takes longer than checking a small kernel, and cldelta starts twice: once more as
# its parser's helper. Static linking is slow, so the tests and benchmarks go without.
if(CLDELTA_STATIC_CLANG AND NOT lacking AND CMAKE_BUILD_TYPE STREQUAL Release)
  set(is_static "$<BOOL:$<TARGET_PROPERTY:CLDELTA_STARTS_QUICKLY>>")
  list(TRANSFORM static_clang PREPEND "$<${is_static}:")
  list(TRANSFORM clang_libraries PREPEND "$<$<NOT:${is_static}>:")
  list(APPEND clang_libraries ${static_clang})
  list(TRANSFORM clang_libraries APPEND ">")
endif()
