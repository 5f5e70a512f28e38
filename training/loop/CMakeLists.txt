chainlook_library(training_loop SOURCES muon.cpp trainer.cpp PUBLIC model)
target_precompile_headers(training_loop REUSE_FROM model)
