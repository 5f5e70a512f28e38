#include "training/loop/trainer.h"

#include "model/device.h"
#include "training/loop/muon.h"

#include <numbers>

namespace chainlook {

namespace {

using torch::Tensor;

struct Optimiser {
    double weightDecay;
    double otherDecay; ///< For biases, gains and embeddings.
    double secondMoment;
    double gradientLimit;
    bool muon; ///< For the large weights. All else takes AdamW.
};
constexpr Optimiser forCompact{0.05, 0, 0.99, 5, true};
constexpr Optimiser forPaper{1e-4, 1e-4, 0.999, 0.1, false};

constexpr int64_t averagingInterval = 4;

std::span<float> floatsOf(const Tensor& values) {
    return {values.data_ptr<float>(), static_cast<size_t>(values.numel())};
}

} // namespace

Trainer::Trainer(model::Model start, TrainerOptions options)
    : m_model(std::move(start)), m_options(std::move(options)) {
    model::Network& network = *m_model.network;
    if (!isPaper()) {
        m_average = copyOf(m_model);
        m_average.network->to(m_options.device);
    }
    network.to(m_options.device);
    network.fastType = m_options.mixedPrecision ? model::fastestType(m_options.device) : torch::kFloat32;
    network.train(!m_options.freezeStatistics && !m_options.promptsOnly);
    if (m_options.lora) {
        for (const auto& layer : network.enhancer) {
            layer->adapt();
        }
    }
    if (m_options.freezeStem) {
        network.freezeGenericLayers();
    }
    const Optimiser& optimiser = isPaper() ? forPaper : forCompact;
    for (const auto& item : network.named_parameters()) {
        if (m_options.promptsOnly && !model::isPrompt(item.key()) && !model::isAdapter(item.key())) {
            item->requires_grad_(false);
        }
        if (!item->requires_grad() || item->numel() == 0) {
            continue;
        }
        const bool isWeight = item->dim() > 1 && item.key().ends_with("weight");
        Group& group =
            m_groups[{isWeight ? optimiser.weightDecay : optimiser.otherDecay, network.rateShare(item.key())}];
        group.parameters.push_back(*item);
        group.means.push_back(torch::zeros_like(*item));
        group.variances.push_back(torch::zeros_like(*item));
    }
    if (m_groups.empty()) {
        throw std::runtime_error("There are no prompts to tune. Ask for some, or for LoRA.");
    }
}

LossValues Trainer::step(const Batch& batch, double rate) {
    const Team& team = m_options.team;
    const Tensor images =
        torch::empty({std::ssize(batch.targets), batch.size.rows, batch.size.columns, 3}, torch::kUInt8);
    std::ranges::copy(batch.pixels, images.data_ptr<uint8_t>());
    const model::Losses losses =
        m_model.network->losses(images.to(m_options.device), batch, {m_options.neighbours, team.total});
    const Tensor total = losses.total(m_options.weights);
    const Tensor values = torch::stack({total, losses.similarity, losses.classification, losses.localisation,
                                        losses.neighboring, losses.shape})
                              .detach()
                              .to(torch::kCPU, torch::kFloat32);
    const std::span<float> value = floatsOf(values);
    team.addUp(value);
    if (!std::isfinite(value[0])) {
        throw std::runtime_error("The loss is no longer finite. Train again with a lower learning rate.");
    }
    m_model.network->zero_grad();
    total.backward();
    shareGradients();
    update(rate);
    LossValues named{
        {"total", value[0]}, {"classification", value[2]}, {"localisation", value[3]}, {"neighboring", value[4]}};
    if (!isPaper()) {
        named.insert({{"similarity", value[1]}, {"shape", value[5]}});
    }
    return named;
}

void Trainer::shareGradients() const {
    const torch::NoGradGuard noGrad;
    for (const auto& [key, group] : m_groups) {
        std::vector<Tensor> flat;
        for (const Tensor& parameter : group.parameters) {
            // The exemplar projection has no gradient in a batch without exemplars.
            if (!parameter.grad().defined()) {
                parameter.mutable_grad() = torch::zeros_like(parameter);
            }
            if (m_options.team.size > 1) {
                flat.push_back(parameter.grad().flatten());
            }
        }
        if (flat.empty()) {
            continue;
        }
        Tensor all = torch::cat(flat).cpu();
        m_options.team.addUp(floatsOf(all));
        all = all.to(m_options.device);
        for (const Tensor& parameter : group.parameters) {
            parameter.grad().copy_(all.slice(0, 0, parameter.numel()).view(parameter.sizes()));
            all = all.slice(0, parameter.numel());
        }
    }
}

model::NamedTensors Trainer::gradients() const {
    model::NamedTensors all;
    for (const auto& item : m_model.network->named_parameters()) {
        if (item->grad().defined()) {
            all[item.key()] = item->grad() * m_excess;
        }
    }
    return all;
}

void Trainer::update(double rate) {
    const torch::NoGradGuard noGrad;
    const Optimiser& optimiser = isPaper() ? forPaper : forCompact;
    ++m_steps;
    std::vector<Tensor> norms;
    for (const auto& [key, group] : m_groups) {
        for (const Tensor& parameter : group.parameters) {
            norms.push_back(parameter.grad().norm());
        }
    }
    m_excess = (torch::stack(norms).norm() / optimiser.gradientLimit).clamp_min(1);
    for (const auto& [key, group] : m_groups) {
        const MuonStep muon{rate * key.second, key.first, optimiser.secondMoment, m_model.network->fastType};
        Group plain;
        std::vector<Tensor> gradients;
        for (size_t i = 0; i < group.parameters.size(); ++i) {
            const Tensor& parameter = group.parameters[i];
            if (optimiser.muon && key.first > 0 && MuonStep::suits(parameter)) {
                muon.apply(parameter, parameter.grad().div_(m_excess), group.means[i], group.variances[i]);
                continue;
            }
            plain.parameters.push_back(parameter);
            plain.means.push_back(group.means[i]);
            plain.variances.push_back(group.variances[i]);
            gradients.push_back(parameter.grad());
        }
        const std::vector<Tensor> steps(gradients.size(), torch::scalar_tensor(m_steps, m_excess.options()));
        torch::_fused_adamw_(plain.parameters, gradients, plain.means, plain.variances, {}, steps, rate * key.second,
                             0.9, optimiser.secondMoment, key.first, 1e-8, /*amsgrad=*/false, /*maximize=*/false,
                             /*grad_scale=*/m_excess);
    }

    if (m_average.network && m_steps % averagingInterval == 0) {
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
    for (const auto& [name, tensor] : m_average.network ? stateOf(*m_average.network) : model::NamedTensors{}) {
        all["average." + name] = tensor;
    }
    int index = 0;
    for (const auto& [key, group] : m_groups) {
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

/// The paper's rate drops to a tenth after each third. `compact` warms up, and then follows a cosine to almost nothing.
double Trainer::rateSchedule(double progress) const {
    if (isPaper()) {
        return std::pow(0.1, std::floor(3 * progress + 1e-9));
    }
    return std::min(1.0, 0.05 + progress / 0.03) * (0.01 + 0.99 * (1 + std::cos(std::numbers::pi * progress)) / 2);
}

} // namespace chainlook
