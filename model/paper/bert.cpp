#include "model/paper/bert.h"

#include "model/tokens.h"

namespace chainlook::model {

namespace {

constexpr LayerStyle bertStyle{Activation::Gelu, 1e-12, 0.1};

} // namespace

Bert::Bert(int64_t width, const PaperConfig& config)
    : words(register_parameter("words", freshWeights({config.vocabulary, width}, width))),
      positions(register_parameter("positions", freshWeights({config.bertPositions, width}, width))),
      segments(register_parameter("segments", freshWeights({2, width}, width))),
      norm(add<LayerNorm>("norm", width, bertStyle.epsilon)) {
    for (int64_t i = 0; i < config.bertLayers; ++i) {
        const Ptr<Attention> attention = add<Attention>("attention" + std::to_string(i), width, width / 64, bertStyle);
        layers.emplace_back(attention,
                            add<FeedForward>("feedForward" + std::to_string(i), width, 4 * width, bertStyle));
    }
}

Tensor Bert::forward(const std::vector<int64_t>& ids) const {
    const Tensor tokens = torch::tensor(ids).to(words.device());
    const Tensor places = positionIds(0, torch::ones_like(tokens, torch::kBool).unsqueeze(0), false).squeeze(0);
    const Tensor allowed = phraseMask(0, std::ssize(ids)).to(words.device()).unsqueeze(0);
    Tensor x =
        torch::dropout(norm->forward(words.index_select(0, tokens) + segments[0] + positions.index_select(0, places)),
                       bertStyle.dropout, is_training())
            .unsqueeze(0);
    for (const auto& [attention, feedForward] : layers) {
        x = feedForward->forward(attention->forward(x, x, x, x, allowed));
    }
    return x.squeeze(0);
}

} // namespace chainlook::model
