find_package(OpenCL REQUIRED)

add_library(ailment MODULE ailment.c)
target_include_directories(ailment PRIVATE ${OpenCL_INCLUDE_DIRS})
set_target_properties(ailment PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_compile_options(ailment PRIVATE -fno-sanitize=all)
target_link_options(ailment PRIVATE -fno-sanitize=all)

cldelta_test(cli cldelta_cli)
add_dependencies(cli_test cldelta cldelta_simulated ailment trespasser)

# A script gets the checkout and the build, and exits 77 where the machine lacks what it needs.
function(cldelta_script_test name interpreter script)
  add_test(NAME ${name} COMMAND ${interpreter} ${CMAKE_CURRENT_SOURCE_DIR}/${script}
           ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

foreach(name IN ITEMS application browser manual slurm)
  cldelta_script_test(${name} sh ${name}_test.sh)
endforeach()
cldelta_script_test(regress python3 corpus_test.py)
cldelta_script_test(corpus-files python3 corpus_files_test.py)
foreach(name IN ITEMS allowed_faults capture_check causes compilers known user_kernels verdicts)
  cldelta_script_test(${name} "python3;-B" ${name}_test.py)
endforeach()
add_test(NAME outputs
         COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/outputs_test.py ${PROJECT_BINARY_DIR})
cldelta_script_test(large_launch "python3;-B" large_launch_test.py)
set(judging ${PROJECT_SOURCE_DIR}/tests/judging)
add_test(NAME judging COMMAND ${judging}/run $<TARGET_FILE:cldelta> ${judging}/first ${judging}/second
         ${judging}/third -- --device none)
