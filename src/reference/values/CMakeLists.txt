find_package(PkgConfig REQUIRED)
pkg_check_modules(MPFR REQUIRED IMPORTED_TARGET GLOBAL mpfr>=4.2)

cldelta_library(reference_values cldelta_lang PkgConfig::MPFR)
