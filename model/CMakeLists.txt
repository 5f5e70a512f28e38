chainlook_library(matcher SOURCES matcher.cpp)
chainlook_library(model_description SOURCES config.cpp file_header.cpp PUBLIC files nlohmann_json::nlohmann_json)
chainlook_library(checkpoint_formats SOURCES checkpoints/pickle.cpp checkpoints/tensor_names.cpp)
chainlook_library(word_piece SOURCES word_piece.cpp PUBLIC files PRIVATE ICU::uc)

chainlook_library(deformable_kernel SOURCES deformable/on_cpu.cpp)
set_source_files_properties(deformable/on_cpu.cpp PROPERTIES COMPILE_OPTIONS -O3)
if(TARGET torch_cuda)
    target_sources(deformable_kernel PRIVATE deformable/on_cuda.cu)
    target_compile_definitions(deformable_kernel PUBLIC CHAINLOOK_CUDA)
endif()

chainlook_library(model
    SOURCES device.cpp enhancer.cpp fused.cpp layers.cpp losses.cpp model_file.cpp network.cpp safetensors.cpp tokens.cpp
            checkpoints/public_model.cpp checkpoints/torch_file.cpp
            compact/compact_network.cpp compact/criterion.cpp compact/decoder.cpp compact/encoder.cpp compact/queries.cpp
            deformable/sampling.cpp
            paper/bert.cpp paper/box_decoder.cpp paper/paper_criterion.cpp paper/paper_network.cpp paper/swin.cpp
    PUBLIC checkpoint_formats deformable_kernel matcher model_description torch word_piece)
target_precompile_headers(model PRIVATE torch.h)
