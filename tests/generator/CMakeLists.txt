cldelta_test(generator cldelta_generator cldelta_process Threads::Threads)
