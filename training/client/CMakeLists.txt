chainlook_library(client SOURCES worker_client.cpp PUBLIC jobs Qt6::Core)
set_target_properties(client PROPERTIES AUTOMOC ON)
