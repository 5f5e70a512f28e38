chainlook_library(files SOURCES files.cpp)
