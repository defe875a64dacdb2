cldelta_library(lang fmt::fmt)
