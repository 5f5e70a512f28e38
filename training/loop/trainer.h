#pragma once

#include "model/model_file.h"
#include "training/loop/team.h"

#include <map>

namespace chainlook {

struct TrainerOptions {
    model::LossWeights weights;
    model::Neighbours neighbours = model::Neighbours::OnChain;
    bool freezeStem = true; ///< See `Network::freezeGenericLayers`.
    /// Keeps the statistics of batch normalisation, which a few photos would skew.
    bool freezeStatistics = false;
    bool lora = false;
    bool promptsOnly = false; ///< Only the prompts, or the LoRA adapters, learn.
    bool mixedPrecision = true;
    torch::Device device = torch::kCPU;
    Team team;
};

/// The mean of each loss, by name.
using LossValues = std::map<std::string, double>;

/// Training steps on a model, in the way of its preset. It needs LibTorch alone.
class Trainer {
public:
    Trainer(model::Model start, TrainerOptions options);

    /// Throws, with the weights unchanged, if the loss is not finite.
    LossValues step(const Batch& batch, double rate);
    [[nodiscard]] int64_t steps() const { return m_steps; }
    /// Of the last step, over the whole team and before clipping, by parameter.
    [[nodiscard]] model::NamedTensors gradients() const;
    /// The share of the peak rate at `progress`, which is in [0, 1].
    [[nodiscard]] double rateSchedule(double progress) const;
    /// A copy of the model to count with. For `compact` it has a running average of the weights, which counts better.
    [[nodiscard]] model::Model result() const { return copyOf(m_average.network ? m_average : m_model); }

    /// Everything needed to go on, with a `note` of the caller's, which `restore` returns.
    void checkpoint(const fs::path& path, const std::string& note) const;
    std::string restore(const fs::path& path);

private:
    /// Parameters that share a weight decay and a learning rate.
    struct Group {
        std::vector<torch::Tensor> parameters;
        std::vector<torch::Tensor> means;
        std::vector<torch::Tensor> variances;
    };

    [[nodiscard]] bool isPaper() const { return m_model.description.config.paper.has_value(); }
    void shareGradients() const;
    void update(double rate);
    [[nodiscard]] model::NamedTensors state() const;

    model::Model m_model;
    model::Model m_average;
    TrainerOptions m_options;
    std::map<std::pair<double, double>, Group, std::greater<>> m_groups; ///< By decay and share of the rate.
    int64_t m_steps = 0;
    torch::Tensor m_excess; ///< What the last gradients were divided by.
};

} // namespace chainlook
