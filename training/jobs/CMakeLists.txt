chainlook_library(jobs
    SOURCES examples.cpp explanation.cpp job_folder.cpp job_settings.cpp metrics.cpp mistakes.cpp placement.cpp protocol.cpp
    PUBLIC formats model_description
    PRIVATE matcher)
target_precompile_headers(jobs PRIVATE <nlohmann/json.hpp> <filesystem> <format>)
