chainlook_library(matcher SOURCES matcher.cpp)
chainlook_library(model
    SOURCES config.cpp criterion.cpp decoder.cpp encoder.cpp enhancer.cpp layers.cpp losses.cpp model_file.cpp
            network.cpp queries.cpp safetensors.cpp tokens.cpp
    PUBLIC files matcher torch nlohmann_json::nlohmann_json)
target_precompile_headers(model PRIVATE torch.h)
