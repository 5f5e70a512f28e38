#pragma once

#include "model/criterion.h"
#include "model/model_file.h"
#include "training/loop/batch.h"

namespace chainlook {

struct TrainerOptions {
    model::LossWeights weights;
    model::Neighbours neighbours = model::Neighbours::OnChain;
    double weightDecay = 0.05;
    /// Keeps the encoder's first layer as it came. Its filters are generic, and its gradient is the dearest of all.
    bool freezeStem = true;
    /// Keeps the statistics of batch normalisation, which a few photos would skew.
    bool freezeStatistics = false;
    bool lora = false;
    bool promptsOnly = false; ///< Only the prompts, or the LoRA adapters, learn.
    torch::Device device = torch::kCPU;
};

/// The mean of each loss, by name.
using LossValues = std::map<std::string, double>;

/// AdamW steps on a model, with a running average of its weights. It needs LibTorch alone.
class Trainer {
public:
    Trainer(model::Model start, const TrainerOptions& options);

    /// Throws, with the weights unchanged, if the loss is not finite.
    LossValues step(const Batch& batch, double rate);
    [[nodiscard]] int64_t steps() const { return m_steps; }
    /// A copy of the model with the averaged weights, which count better than the latest.
    [[nodiscard]] model::Model averaged() const { return copyOf(m_average); }

    /// Everything needed to go on, with a `note` of the caller's, which `restore` returns.
    void checkpoint(const fs::path& path, const std::string& note) const;
    std::string restore(const fs::path& path);

private:
    void update(double rate);
    [[nodiscard]] model::NamedTensors state() const;

    /// Parameters that share a weight decay.
    struct Group {
        double decay = 0;
        std::vector<torch::Tensor> parameters;
        std::vector<torch::Tensor> means;
        std::vector<torch::Tensor> variances;
    };

    model::Model m_model;
    model::Model m_average;
    TrainerOptions m_options;
    std::array<Group, 2> m_groups;

    int64_t m_steps = 0;
};

/// A short warm-up and then a cosine down to almost nothing, as a share of the peak rate. `progress` is in [0, 1].
double rateSchedule(double progress);

} // namespace chainlook
