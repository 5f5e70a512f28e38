#include "model/network.h"

namespace chainlook::model {

Network::Network(const Config& config)
    : encoder(add<ImageEncoder>("encoder")), tokenEncoder(add<TokenEncoder>("tokens", config)),
      toImageTokens(add<Conv>("imageTokens", ImageEncoder::channels16, config.width, 1)),
      topDown(add<TopDown>("topDown", config.width)), selection(add<QuerySelection>("selection", config.width)) {
    for (int64_t i = 0; i < config.enhancerLayers; ++i) {
        enhancer.push_back(add<EnhancerLayer>("enhancer" + std::to_string(i), config));
    }
    for (int64_t i = 0; i < config.decoderLayers; ++i) {
        decoder.push_back(add<DecoderLayer>("decoder" + std::to_string(i), config));
    }
    initialisePrompts();
}

Output Network::forward(const Tensor& images, const Exemplars& exemplars, int64_t queryLimit) const {
    const Pyramid pyramid = encoder->forward(images, convolutionType);
    Tokens tokens = tokenEncoder->forward(pyramid.stride8, exemplars);
    const torch::Dtype type = tokens.features.scalar_type();
    Tensor coarse = toImageTokens->forward(pyramid.stride16).to(type);
    Tensor fusion;
    for (const auto& layer : enhancer) {
        fusion = layer->forward(coarse, tokens);
    }
    const Tensor fine = topDown->forward(pyramid, coarse).contiguous().to(type);

    const Tensor similarity = selection->similarity(fine, tokens.subject());
    const Peaks peaks = findPeaks(similarity, queryLimit);
    Tensor queries = selection->content(peaks, fine, coarse);
    Output output{similarity, peaks.present, {selection->propose(peaks, queries)}, fusion};
    for (const auto& layer : decoder) {
        output.stages.push_back(layer->forward(queries, output.stages.back(), peaks.present, tokens, fine));
    }
    return output;
}

void Network::initialisePrompts() const {
    for (const auto& layer : enhancer) {
        layer->initialisePrompts(tokenEncoder->phrase());
    }
}

torch::Device deviceNamed(const std::string& name) {
    if (name == "cuda" && !at::hasCUDA()) {
        throw std::runtime_error("CUDA was asked for, but there is no NVIDIA GPU here that this build of LibTorch can "
                                 "use. Use the device cpu.");
    }
    return {name};
}

void Network::fold() {
    eval();
    for (const auto& module : modules(/*include_self=*/false)) {
        if (auto* conv = dynamic_cast<Conv*>(module.get())) {
            conv->fold(convolutionType);
        }
    }
}

torch::Dtype fastestConvolutionType(torch::Device device) {
    return device.is_cuda() || __builtin_cpu_supports("avx512bf16") ? torch::kBFloat16 : torch::kFloat32;
}

} // namespace chainlook::model
