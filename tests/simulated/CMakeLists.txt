# The simulated driver: a real one with planted faults. For tests and benchmarks; never installed.
find_package(OpenCL REQUIRED)

add_executable(simulated-rewriter rewriter/main.cpp rewriter/planter.cpp rewriter/seed_faults.cpp
               rewriter/simple_faults.cpp rewriter/varied_faults.cpp)
target_include_directories(simulated-rewriter PRIVATE ..)
target_compile_options(simulated-rewriter PRIVATE -O0)
target_link_libraries(simulated-rewriter PRIVATE cldelta_frontend cldelta_lang cldelta_process)

add_library(cldelta_simulated MODULE driver/icd.cpp driver/effects.cpp driver/rewriter_client.cpp
            ${PROJECT_SOURCE_DIR}/src/process/descriptor.cpp
            ${PROJECT_SOURCE_DIR}/src/process/spawn.cpp)
target_include_directories(cldelta_simulated PRIVATE .. ${PROJECT_SOURCE_DIR}/src
                           ${OpenCL_INCLUDE_DIRS})
set_target_properties(cldelta_simulated PROPERTIES CXX_VISIBILITY_PRESET hidden
                      OUTPUT_NAME simulated LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# It is loaded into programs that have no sanitizer, beside drivers with a libstdc++ of their own.
target_compile_options(cldelta_simulated PRIVATE -fno-sanitize=all)
target_link_options(cldelta_simulated PRIVATE -fno-sanitize=all -static-libstdc++ -static-libgcc
                    LINKER:--exclude-libs,ALL LINKER:-Bsymbolic)
add_dependencies(cldelta_simulated simulated-rewriter)

cldelta_test(simulated cldelta_device cldelta_case)
add_dependencies(simulated_test cldelta_simulated)
