chainlook_library(training_loop SOURCES trainer.cpp PUBLIC model)
target_precompile_headers(training_loop REUSE_FROM model)
