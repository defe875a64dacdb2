cldelta_library(oracle cldelta_reference cldelta_case cldelta_device Threads::Threads)
