cldelta_library(reducer cldelta_oracle cldelta_generator fmt::fmt Threads::Threads)

# The passes are many and short, so most of their compile time would go to the same headers.
set_target_properties(cldelta_reducer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
