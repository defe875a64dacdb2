cldelta_library(generator cldelta_reference cldelta_case cldelta_lang fmt::fmt)
