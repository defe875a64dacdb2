cldelta_test(process cldelta_process)
