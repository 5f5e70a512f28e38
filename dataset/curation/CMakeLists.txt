chainlook_library(curation
    SOURCES exporter.cpp importer.cpp label_checks.cpp relatives.cpp splitter.cpp
    PUBLIC formats store)
