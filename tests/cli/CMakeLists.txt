cldelta_test(cli cldelta_cli)
add_dependencies(cli_test cldelta cldelta_simulated)

foreach(peer IN ITEMS browser slurm)
  add_test(NAME ${peer} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${peer}_test.sh ${PROJECT_SOURCE_DIR}
           ${PROJECT_BINARY_DIR})
  set_tests_properties(${peer} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
