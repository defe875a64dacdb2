cldelta_library(corpus cldelta_report cldelta_interop Threads::Threads)
