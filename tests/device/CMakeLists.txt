cldelta_test(device cldelta_device)

# Loaded in a driver's place, it reports what the sandbox lets it do.
add_library(trespasser MODULE trespasser.cpp)
set_target_properties(trespasser PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_compile_options(trespasser PRIVATE -fno-sanitize=all)
target_link_options(trespasser PRIVATE -fno-sanitize=all)
add_dependencies(device_test trespasser ailment)
