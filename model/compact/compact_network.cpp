#include "model/compact/compact_network.h"

#include "model/compact/criterion.h"

namespace chainlook::model {

namespace {

/// Bounds the cost of a step.
constexpr int64_t queriesInTraining = 56;

} // namespace

TokenEncoder::TokenEncoder(const Config& config)
    : caption(register_buffer("caption", torch::randn({config.captionTokens, config.captionWidth}))),
      fromText(add<Linear>("text", config.captionWidth, config.width)),
      fromExemplar(add<Linear>("exemplar", ImageEncoder::channels8, config.width)) {}

CompactNetwork::CompactNetwork(const Config& config)
    : encoder(add<ImageEncoder>("encoder", config.detail)), tokenEncoder(add<TokenEncoder>("tokens", config)),
      toImageTokens(add<Conv>("imageTokens", ImageEncoder::channels16, config.width, 1)),
      topDown(add<TopDown>("topDown", config.width)), selection(add<QuerySelection>("selection", config.width)) {
    addEnhancer(config);
    for (int64_t i = 0; i < config.decoderLayers; ++i) {
        decoder.push_back(add<DecoderLayer>("decoder" + std::to_string(i), config));
    }
}

Output CompactNetwork::run(const Tensor& images, const Exemplars& exemplars, int64_t queryLimit) const {
    const Pyramid pyramid = encoder->forward(images, fastType);
    const Tensor words = caption();
    const torch::Dtype type = words.scalar_type();
    Tokens tokens = tokensOf(words, images.size(0), exemplars, [&] {
        return tokenEncoder->fromExemplar->forward(roiAlign(pyramid.stride8, exemplars, 8).to(type));
    });

    // There is no position embedding, so that what is learned on small crops holds anywhere in a large photo.
    const Extent size{pyramid.stride16.size(3), pyramid.stride16.size(2)};
    ImageTokens image{cellsOf(toImageTokens->forward(pyramid.stride16).to(type)),
                      {size},
                      cellCentres(size, words.options()).view({1, -1, 1, 1, 1, 2})};
    Tensor fusion;
    for (const auto& layer : enhancer) {
        fusion = layer->forward(image, tokens);
    }
    const Tensor coarse = mapOf(image.features, size);

    const Tensor fine = topDown->forward(pyramid, coarse).to(type);
    const Tensor similarity = selection->similarity(fine, tokens.subject());
    const Peaks peaks = findPeaks(similarity, queryLimit);
    Tensor queries = selection->content(peaks, fine, coarse);
    Output output{similarity, peaks.present, {selection->propose(peaks, queries)}, fusion};
    for (const auto& layer : decoder) {
        output.stages.push_back(layer->forward(queries, output.stages.back(), peaks.present, tokens, fine));
    }
    return output;
}

Losses CompactNetwork::losses(const Tensor& images, const Batch& batch, const LossOptions& options) const {
    return criterion(run(images, batch.exemplars, queriesInTraining), batch.targets, options);
}

void CompactNetwork::fold() {
    eval();
    for (const auto& module : modules(/*include_self=*/false)) {
        if (auto* conv = dynamic_cast<Conv*>(module.get())) {
            conv->fold(fastType);
        }
    }
}

void CompactNetwork::freezeGenericLayers() {
    for (const Tensor& parameter : encoder->stem->parameters()) {
        parameter.requires_grad_(false);
    }
    encoder->stem->fold(fastType);
}

} // namespace chainlook::model
