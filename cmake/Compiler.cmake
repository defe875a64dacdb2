set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Run time goes to drivers' compilers and to the reference, which asks for -O2 itself; the rest is
# built for a short build. Assertions stay on: a broken invariant must not become a false report.
set(CMAKE_CXX_FLAGS_RELEASE "-O1")
set(CLDELTA_SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=undefined)
add_compile_options("$<$<CONFIG:Sanitize>:-g1;-fno-omit-frame-pointer;${CLDELTA_SANITIZERS}>")
add_link_options("$<$<CONFIG:Sanitize>:${CLDELTA_SANITIZERS}>")

# The reference computes with the host's floats, so the host's compiler must not fuse them.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
# GCC takes any function that gets a temporary and returns a reference for a mistake.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options(-Wno-dangling-reference)
endif()
if(CLDELTA_WERROR)
  add_compile_options(-Werror)
endif()
