chainlook_library(matcher SOURCES matcher.cpp)
chainlook_library(model_description SOURCES config.cpp file_header.cpp PUBLIC files nlohmann_json::nlohmann_json)
chainlook_library(model
    SOURCES criterion.cpp decoder.cpp encoder.cpp enhancer.cpp layers.cpp losses.cpp model_file.cpp
            network.cpp queries.cpp safetensors.cpp tokens.cpp
    PUBLIC matcher model_description torch)
target_precompile_headers(model PRIVATE torch.h)
