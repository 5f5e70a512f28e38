chainlook_library(jobs SOURCES job_settings.cpp metrics.cpp placement.cpp protocol.cpp PUBLIC geometry files PRIVATE matcher)
