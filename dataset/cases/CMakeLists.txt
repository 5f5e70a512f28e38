chainlook_library(cases
    SOURCES balance.cpp case.cpp case_book.cpp case_tables.cpp count_sheet.cpp fhir.cpp repeats.cpp verify.cpp
    PUBLIC curation Qt6::Core)
target_precompile_headers(cases PRIVATE <nlohmann/json.hpp> <filesystem> <format> <opencv2/core.hpp> <QStringList>)
