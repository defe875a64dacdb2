cldelta_test(cli cldelta_cli)
add_dependencies(cli_test cldelta cldelta_simulated)
