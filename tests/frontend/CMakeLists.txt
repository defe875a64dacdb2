cldelta_test(frontend cldelta_case)
