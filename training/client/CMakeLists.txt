chainlook_library(client SOURCES worker_client.cpp PUBLIC jobs Qt6::Core)
set_target_properties(client PROPERTIES AUTOMOC ON)
chainlook_library(hub SOURCES hub_download.cpp PUBLIC files Qt6::Core PRIVATE Qt6::Network)
