cldelta_library(corpus cldelta_report cldelta_bisect cldelta_interop Threads::Threads)

file(GLOB cases CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/corpus/*.cl)
cldelta_embed(cldelta_corpus corpus_cases.inc ${cases})
file(GLOB statuses CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/corpus/*.status.json)
cldelta_embed(cldelta_corpus corpus_statuses.inc ${statuses})
