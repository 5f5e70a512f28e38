chainlook_library(jobs SOURCES job_settings.cpp metrics.cpp protocol.cpp PUBLIC geometry files)
