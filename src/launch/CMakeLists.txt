cldelta_library(launch fmt::fmt)
