chainlook_library(studies SOURCES ablation.cpp evaluation.cpp job_board.cpp model_shelf.cpp PUBLIC client curation)
target_precompile_headers(studies PRIVATE <nlohmann/json.hpp> <filesystem> <format> <QProcess> <opencv2/core.hpp>)
