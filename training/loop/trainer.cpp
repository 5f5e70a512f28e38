#include "training/loop/trainer.h"

#include <numbers>

namespace chainlook {
namespace {

using torch::Tensor;

constexpr int64_t queryLimit = 56;
constexpr double gradientLimit = 5;
constexpr int64_t averagingInterval = 4;

} // namespace

Trainer::Trainer(model::Model start, const TrainerOptions& options)
    : m_model(std::move(start)), m_average(copyOf(m_model)), m_options(options) {
    model::Network& network = *m_model.network;
    network.to(options.device);
    m_average.network->to(options.device);
    network.convolutionType = model::fastestConvolutionType(options.device);
    network.train(!options.freezeStatistics && !options.promptsOnly);
    if (options.lora) {
        for (const auto& layer : network.enhancer) {
            layer->adapt();
        }
    }
    if (options.freezeStem) {
        for (const Tensor& parameter : network.encoder->stem->parameters()) {
            parameter.requires_grad_(false);
        }
        network.encoder->stem->fold(network.convolutionType);
    }
    m_groups[0].decay = options.weightDecay;
    for (const auto& item : network.named_parameters()) {
        if (options.promptsOnly && !model::isPrompt(item.key()) && !model::isAdapter(item.key())) {
            item->requires_grad_(false);
        }
        if (!item->requires_grad() || item->numel() == 0) {
            continue;
        }
        Group& group = m_groups.at(item->dim() > 1 && item.key().ends_with("weight") ? 0 : 1);
        group.parameters.push_back(*item);
        group.means.push_back(torch::zeros_like(*item));
        group.variances.push_back(torch::zeros_like(*item));
    }
    if (m_groups[1].parameters.empty()) {
        throw std::runtime_error("There are no prompts to tune. Ask for some, or for LoRA.");
    }
}

LossValues Trainer::step(const Batch& batch, double rate) {
    const Tensor images = torch::empty({std::ssize(batch.targets), batch.side, batch.side, 3}, torch::kUInt8);
    std::ranges::copy(batch.pixels, images.data_ptr<uint8_t>());
    const model::Losses losses =
        criterion(m_model.network->forward(images.to(m_options.device), batch.exemplars, queryLimit), batch.targets,
                  m_options.neighbours);
    const Tensor total = losses.total(m_options.weights);
    if (!std::isfinite(total.item<double>())) {
        throw std::runtime_error("The loss is no longer finite. Train again with a lower learning rate.");
    }
    m_model.network->zero_grad();
    total.backward();
    update(rate);
    return {{"total", total.item<double>()},
            {"similarity", losses.similarity.item<double>()},
            {"classification", losses.classification.item<double>()},
            {"localisation", losses.localisation.item<double>()},
            {"neighboring", losses.neighboring.item<double>()},
            {"shape", losses.shape.item<double>()}};
}

void Trainer::update(double rate) {
    const torch::NoGradGuard noGrad;
    ++m_steps;
    std::array<std::vector<Tensor>, 2> gradients;
    std::vector<Tensor> norms;
    for (size_t i = 0; i < m_groups.size(); ++i) {
        for (const Tensor& parameter : m_groups.at(i).parameters) {
            // The exemplar projection has no gradient in a batch without exemplars.
            gradients.at(i).push_back(parameter.grad().defined() ? parameter.grad() : torch::zeros_like(parameter));
            norms.push_back(gradients.at(i).back().norm());
        }
    }
    const Tensor excess = (torch::stack(norms).norm() / gradientLimit).clamp_min(1);
    for (size_t i = 0; i < m_groups.size(); ++i) {
        const Group& group = m_groups.at(i);
        if (group.parameters.empty()) {
            continue;
        }
        const std::vector<Tensor> steps(group.parameters.size(), torch::scalar_tensor(m_steps, excess.options()));
        torch::_fused_adamw_(group.parameters, gradients.at(i), group.means, group.variances, {}, steps, rate, 0.9,
                             0.99, group.decay, 1e-8,
                             /*amsgrad=*/false, /*maximize=*/false, /*grad_scale=*/excess);
    }
    if (m_steps % averagingInterval == 0) {
        // The average spans about the last tenth of the steps, and at most 800.
        const double weight =
            averagingInterval / std::clamp(static_cast<double>(m_steps) / 10, double{averagingInterval}, 800.0);
        const model::NamedTensors latest = mergedStateOf(*m_model.network);
        for (const auto& [name, average] : stateOf(*m_average.network)) {
            average.lerp_(latest.at(name), weight);
        }
    }
}

model::NamedTensors Trainer::state() const {
    model::NamedTensors all = stateOf(*m_model.network);
    for (const auto& [name, tensor] : stateOf(*m_average.network)) {
        all["average." + name] = tensor;
    }
    int index = 0;
    for (const Group& group : m_groups) {
        for (size_t i = 0; i < group.parameters.size(); ++i, ++index) {
            all["mean." + std::to_string(index)] = group.means[i];
            all["variance." + std::to_string(index)] = group.variances[i];
        }
    }
    return all;
}

void Trainer::checkpoint(const fs::path& path, const std::string& note) const {
    model::writeSafetensors(path, {state(), {{"steps", std::to_string(m_steps)}, {"note", note}}});
}

std::string Trainer::restore(const fs::path& path) {
    const model::TensorFile file = model::readSafetensors(path);
    model::copyState(file.tensors, state(), path);
    m_steps = std::stoll(file.metadata.at("steps"));
    return file.metadata.at("note");
}

double rateSchedule(double progress) {
    return std::min(1.0, 0.05 + progress / 0.03) * (0.01 + 0.99 * (1 + std::cos(std::numbers::pi * progress)) / 2);
}

} // namespace chainlook
