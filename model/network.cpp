#include "model/network.h"

#include "model/compact/compact_network.h"
#include "model/paper/paper_network.h"

namespace chainlook::model {

void Network::initialisePrompts() const {
    const torch::NoGradGuard noGrad;
    const Tensor phrase = caption().slice(0, 1, -2).mean(0);
    for (const auto& layer : enhancer) {
        layer->initialisePrompts(phrase);
    }
}

void Network::addEnhancer(const Config& config) {
    for (int64_t i = 0; i < config.enhancerLayers; ++i) {
        enhancer.push_back(add<EnhancerLayer>("enhancer" + std::to_string(i), config));
    }
}

Ptr<Network> makeNetwork(const Config& config) {
    if (config.paper) {
        return std::make_shared<PaperNetwork>(config, *config.paper);
    }
    return std::make_shared<CompactNetwork>(config);
}

} // namespace chainlook::model
