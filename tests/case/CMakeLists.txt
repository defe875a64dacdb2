cldelta_test(case cldelta_case)
