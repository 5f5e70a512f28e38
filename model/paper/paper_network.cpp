#include "model/paper/paper_network.h"

#include "model/device.h"

namespace chainlook::model {

namespace {

constexpr double positionTemperature = 20;

/// [B, 3, H, W]: RGB, by ImageNet's mean and deviation.
Tensor normalised(const Tensor& images) {
    const auto perChannel = [&](float red, float green, float blue) {
        return torch::tensor({red, green, blue}).to(images.device());
    };
    return ((images.flip(3).to(torch::kFloat32) / 255 - perChannel(0.485F, 0.456F, 0.406F)) /
            perChannel(0.229F, 0.224F, 0.225F))
        .permute({0, 3, 1, 2});
}

} // namespace

LevelProjection::LevelProjection(int64_t in, int64_t out, bool halves)
    : conv(halves ? add<Conv2d>("conv", in, out, 3, 2, 1) : add<Conv2d>("conv", in, out, 1)),
      weight(register_parameter("weight", torch::ones({out}))), bias(register_parameter("bias", torch::zeros({out}))) {}

Tensor LevelProjection::forward(const Tensor& x) const {
    return torch::group_norm(conv->forward(x).to(torch::kFloat32).contiguous(), 32, weight, bias);
}

PaperNetwork::PaperNetwork(const Config& config, const PaperConfig& paperConfig)
    : paper(paperConfig), neighbours(config.neighbours), swin(add<Swin>("swin", paper)),
      bert(add<Bert>("bert", config.captionWidth, paper)),
      fromText(add<Linear>("text", config.captionWidth, config.width)),
      fromExemplar(paper.exemplars ? add<Conv2d>("exemplar", (2 + 4 + 8) * paper.swinWidth, config.width, 1) : nullptr),
      levelEmbedding(register_parameter("levels", freshWeights({PaperConfig::levels, config.width}, 1))),
      decoder(add<BoxDecoder>("decoder", config, paper)) {
    for (int level = 0; level < PaperConfig::levels; ++level) {
        projections.push_back(add<LevelProjection>(
            "level" + std::to_string(level), paper.swinWidth << std::min(level + 1, 3), config.width, level == 3));
    }
    addEnhancer(config);
}

Tensor PaperNetwork::caption() const {
    return m_caption.defined() ? m_caption : fromText->forward(bert->forward(paper.captionIds)).to(torch::kFloat32);
}

void PaperNetwork::fold() {
    const torch::NoGradGuard noGrad;
    eval();
    m_caption = caption();
    for (const Tensor& parameter : bert->parameters()) {
        parameter.set_data(torch::empty({0}, parameter.options()));
    }
}

double PaperNetwork::rateShare(std::string_view name) const {
    const bool slow = name.starts_with("swin.") || name.starts_with("bert.") ||
                      name.find(".offsets.") != std::string_view::npos || name.starts_with("decoder.position.");
    return slow ? 0.1 : 1;
}

ImageTokens PaperNetwork::imageTokensOf(const std::vector<Tensor>& maps, const Tensor& filled, Tensor& spans) const {
    ImageTokens image;
    std::vector<Tensor> features;
    std::vector<Tensor> positions;
    std::vector<Tensor> masks;
    std::vector<Tensor> sizes;
    std::vector<Tensor> centres;
    for (int64_t level = 0; level < PaperConfig::levels; ++level) {
        const Tensor map = projections[level]->forward(maps[std::min(level, std::ssize(maps) - 1)]);
        const Extent size = image.levels.emplace_back(Extent{map.size(3), map.size(2)});
        const Tensor mask = torch::upsample_nearest2d(filled, {size.rows, size.columns}).squeeze(1);
        const Tensor span = torch::stack({mask.select(1, 0).sum(1), mask.select(2, 0).sum(1)}, 1);
        const auto embedded = [&](int64_t axis, int64_t count) {
            return sineEmbedding(torch::arange(1, count + 1, span.options()) / (span.slice(1, axis, axis + 1) + 1e-6),
                                 map.size(1) / 2, positionTemperature);
        };
        const Tensor ys = embedded(1, size.rows).unsqueeze(2).expand({-1, -1, size.columns, -1});
        features.push_back(cellsOf(map));
        positions.push_back(torch::cat({ys, embedded(0, size.columns).unsqueeze(1).expand_as(ys)}, 3).flatten(1, 2) +
                            levelEmbedding[level]);
        masks.push_back(mask.flatten(1) > 0);
        sizes.push_back(span);
        centres.push_back(cellCentres(size, span.options()) / span.unsqueeze(1));
    }
    spans = torch::stack(sizes, 1);
    image.features = torch::cat(features, 1);
    image.positions = torch::cat(positions, 1);
    image.filled = torch::cat(masks, 1);
    image.centres = (torch::cat(centres, 1).unsqueeze(2) * spans.unsqueeze(1)).unsqueeze(2).unsqueeze(4);
    return image;
}

PaperOutput PaperNetwork::run(const Tensor& images, const std::vector<Extent>& filled, const Exemplars& exemplars,
                              bool explain) const {
    const MixedPrecision precision(images.device(), fastType);
    const Tensor mask = torch::full({images.size(0), 1, images.size(1), images.size(2)}, filled.empty() ? 1.0 : 0.0,
                                    images.options().dtype(torch::kFloat32));
    for (int64_t photo = 0; photo < std::ssize(filled); ++photo) {
        mask[photo].slice(1, 0, filled[photo].rows).slice(2, 0, filled[photo].columns).fill_(1);
    }
    const std::vector<Tensor> maps = swin->forward(normalised(images) * mask);

    Tokens tokens = tokensOf(caption(), images.size(0), fromExemplar ? exemplars : Exemplars{}, [&] {
        // Pooling is linear, so it can come before the projection, which then sees three cells and not all.
        std::vector<Tensor> pooled;
        pooled.reserve(maps.size());
        for (const Tensor& map : maps) {
            pooled.push_back(
                roiAlign(torch::upsample_bilinear2d(map, {maps[0].size(2), maps[0].size(3)}, /*align_corners=*/true),
                         exemplars, 8));
        }
        return torch::linear(torch::cat(pooled, 2), fromExemplar->weight.flatten(1), fromExemplar->bias)
            .to(torch::kFloat32);
    });
    Tensor spans;
    ImageTokens image = imageTokensOf(maps, mask, spans);
    if (filled.empty()) {
        image.filled = Tensor();
    }
    Tensor fusion;
    for (const auto& layer : enhancer) {
        fusion = layer->forward(image, tokens);
    }
    return {decoder->forward(image, spans, tokens, explain), tokens.present, fusion};
}

Output PaperNetwork::forward(const Tensor& images, const Exemplars& exemplars, bool explain) const {
    const PaperOutput raw = run(images, {}, exemplars, explain);
    Output output{.present = torch::ones_like(raw.stages.front().boxes.select(2, 0), torch::kBool),
                  .fusion = raw.fusion};
    const Tensor toPixels =
        torch::tensor({images.size(2), images.size(1)}).repeat(2).to(raw.stages.front().boxes.options());
    for (const BoxPrediction& stage : raw.stages) {
        const Tensor boxes = stage.boxes * toPixels;
        Prediction& prediction = output.stages.emplace_back(Prediction{
            stage.logits.slice(2, 1, std::ssize(paper.captionIds) - 2).sigmoid().mean(2).logit(1e-7) / focalSharpening,
            torch::cat({boxes.slice(2, 0, 2), boxes.slice(2, 2).log()}, 2)});
        if (stage.attention.defined()) {
            const auto [shares, others] = stage.attention.mean(1).topk(std::min(4 * neighbours, boxes.size(1)), 2);
            prediction.attended = others;
            prediction.attention = shares.unsqueeze(2);
        }
    }
    return output;
}

Losses PaperNetwork::losses(const Tensor& images, const Batch& batch, const LossOptions& options) const {
    return paperCriterion(run(images, batch.filled, batch.exemplars, false), batch, options);
}

} // namespace chainlook::model
