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
        const model::BoxPrediction last = dynamic_cast<model::PaperNetwork&>(*model.network)
                                              .run(expected.at("plain.images"), {}, {}, false)
                                              .stages.back();
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - began;
        const torch::Tensor logits = (last.logits - expected.at("plain.logits")).abs().amax(2);
        std::cout << std::format("{:.2f} s; largest difference {:.1e} in logits (median {:.1e}) and {:.1e} in boxes\n",
                                 took.count(), logits.max().item<double>(), logits.median().item<double>(),
                                 (last.boxes - expected.at("plain.boxes")).abs().max().item<double>());
    }
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    std::cout << "Peak memory, loading included: " << usage.ru_maxrss / 1024 << " MB\n";
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
