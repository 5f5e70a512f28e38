// Times the paper's model, and compares its outputs with those of transformers.
// Usage: paper_benchmark FOLDER, where `tests/model/reference.py full FOLDER` has written

#include "model/model_file.h"
#include "model/paper/paper_network.h"
#include "training/worker/tuning.h"

#include <sys/resource.h>

#include <format>
#include <iostream>

int main(int argc, char** argv) try {
    using namespace chainlook;
    if (argc != 2) {
        throw std::invalid_argument("Usage: paper_benchmark FOLDER");
    }
    tuneProcess();
    const model::Model model = model::loadModel(argv[1]);
    model.network->fold();
    const model::NamedTensors expected = model::readSafetensors(fs::path(argv[1]) / "expected.safetensors").tensors;
    const torch::InferenceMode inference;
    for (int run = 0; run < 3; ++run) {
        const auto began = std::chrono::steady_clock::now();
        const auto stages =
            dynamic_cast<model::PaperNetwork&>(*model.network).run(expected.at("plain.images"), {}, {}, false).stages;
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
        // Queries are told by their proposals, since rounding may swap two that rank alike.
        const torch::Tensor order =
            torch::cdist(expected.at("plain.proposals")[0], stages.front().boxes[0], 1).argmin(1);
        const auto gap = [&](const torch::Tensor& own, const char* name) {
            return (own.index_select(1, order) - expected.at(name)).abs().max().item<double>();
        };
        std::cout << std::format(
            "{:.2f} s; largest difference {:.1e} in logits and {:.1e} in boxes; {} queries ranked otherwise\n",
            took.count(), gap(stages.back().logits, "plain.logits"), gap(stages.back().boxes, "plain.boxes"),
            (order != torch::arange(order.size(0))).sum().item<int64_t>());
    }
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    std::cout << "Peak memory, loading included: " << usage.ru_maxrss / 1024 << " MB\n";
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
