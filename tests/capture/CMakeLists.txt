find_package(OpenCL REQUIRED)

cldelta_test(capture cldelta_interop cldelta_device)

add_executable(captured-program captured_program.c)
target_link_libraries(captured-program PRIVATE OpenCL::OpenCL)
target_compile_options(captured-program PRIVATE -fno-sanitize=all)
target_link_options(captured-program PRIVATE -fno-sanitize=all)
add_dependencies(capture_test captured-program cldelta-capture)
