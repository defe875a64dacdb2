cldelta_library(reducer cldelta_oracle cldelta_generator fmt::fmt Threads::Threads)
