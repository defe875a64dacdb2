cldelta_library(generator cldelta_reference cldelta_case cldelta_lang fmt::fmt)

# Many small files share the same headers, which would take most of the time to compile.
set_target_properties(cldelta_generator PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
