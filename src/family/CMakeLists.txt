cldelta_library(family)
