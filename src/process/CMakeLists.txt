cldelta_library(process fmt::fmt Threads::Threads)
