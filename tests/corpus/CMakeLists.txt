cldelta_test(corpus cldelta_corpus)
add_dependencies(corpus_test cldelta_simulated)
target_include_directories(corpus_test PRIVATE ..)
