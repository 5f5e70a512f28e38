#include "model/checkpoints/public_model.h"
#include "model/deformable/sampling.h"
#include "model/device.h"
#include "model/hub_cache.h"
#include "model/paper/paper_network.h"
#include "model/word_piece.h"

#include <caffe2/serialize/inline_container.h>

// After LibTorch, whose headers use words that Qt makes macros of.
#include "tests/support/support.h"

using namespace chainlook;
using namespace chainlook::model;

namespace {

fs::path fixture(const char* name = "") {
    return test::sourceFolder() / "tests/fixtures/paper" / name;
}

double largestGap(const Tensor& a, const Tensor& b) {
    return (a.cpu() - b.cpu()).abs().max().item<double>();
}

/// Against what transformers gave for the same weights and pictures.
double gapFromReference(const Model& model, const std::string& name, const std::vector<Extent>& filled = {},
                        const Exemplars& exemplars = {}, torch::Device device = torch::kCPU) {
    const NamedTensors expected = readSafetensors(fixture("expected.safetensors")).tensors;
    model.network->to(device);
    model.network->eval();
    const BoxPrediction last = dynamic_cast<PaperNetwork&>(*model.network)
                                   .run(expected.at(name + ".images").to(device), filled, exemplars, false)
                                   .stages.back();
    return std::max(largestGap(last.logits, expected.at(name + ".logits")),
                    largestGap(last.boxes, expected.at(name + ".boxes")));
}

Tensor plainSampling(const Tensor& values, const std::vector<Extent>& levels, const Tensor& places,
                     const Tensor& weights) {
    Tensor sum = torch::zeros({}, values.options());
    int64_t start = 0;
    for (int64_t level = 0; level < std::ssize(levels); ++level) {
        const int64_t cells = levels[level].columns * levels[level].rows;
        const auto byHead = [](const Tensor& x) { return x.transpose(1, 2).flatten(0, 1); };
        const Tensor read = sampleMap(mapOf(byHead(values.slice(1, start, start + cells)), levels[level]),
                                      byHead(places.select(3, level)));
        sum = sum + (read * byHead(weights.select(3, level)).unsqueeze(1)).sum(3);
        start += cells;
    }
    return sum.reshape({values.size(0), -1, places.size(1)}).transpose(1, 2);
}

/// Over the output and the three gradients, for a number of channels that takes every path of the kernel.
double gapFromPlainSampling(torch::Device device, int64_t channels) {
    torch::manual_seed(1);
    const std::vector<Extent> levels{{7, 5}, {4, 3}, {1, 1}};
    const std::vector inputs{torch::randn({2, 48, 3, channels}), torch::rand({2, 300, 3, 3, 4, 2}) * 10 - 2,
                             torch::rand({2, 300, 3, 3, 4})};
    const Tensor given = torch::randn({2, 300, 3 * channels});
    const auto results = [&](const auto& sample, torch::Device on) {
        std::vector<Tensor> all(inputs.size());
        std::ranges::transform(inputs, all.begin(),
                               [&](const Tensor& input) { return input.to(on).clone().requires_grad_(); });
        const Tensor output = sample(all[0], levels, all[1], all[2]);
        output.backward(given.to(on));
        return std::vector{output, all[0].grad(), all[1].grad(), all[2].grad()};
    };
    const std::vector<Tensor> fused = results(sampleLevels, device);
    const std::vector<Tensor> plain = results(plainSampling, torch::kCPU);
    double worst = 0;
    for (size_t i = 0; i < fused.size(); ++i) {
        worst = std::max(worst, largestGap(fused[i], plain[i]));
    }
    return worst;
}

} // namespace

class PaperTest : public QObject {
    Q_OBJECT
private slots:
    void fusedSamplingEqualsGridSample() { QCOMPARE_LT(gapFromPlainSampling(torch::kCPU, 51), 2e-4); }

    void matchesTransformers() {
        const Model model = loadModel(fixture());
        QCOMPARE(model.description.config.prompts, 0);
        QCOMPARE_LT(gapFromReference(model, "plain"), 1e-3);
        QCOMPARE_LT(gapFromReference(model, "padded", {{101, 60}, {70, 75}}), 1e-3);
    }

    void readsTheAuthorsLayoutWithPromptsAndExemplars() {
        const test::Scratch scratch;
        const Exemplars exemplars{{{10, 12, 31, 40}, {60.5, 20, 66, 27.5}}};
        const Model model = loadModel(fixture("colsr.pth"));
        QCOMPARE(model.description.config.prompts, 3);
        QCOMPARE_LT(gapFromReference(model, "colsr", {}, exemplars), 1e-3);
        saveModel(scratch / "own", model);
        const Model again = loadModel(scratch / "own");
        again.network->fold();
        QCOMPARE_LT(gapFromReference(again, "colsr", {}, exemplars), 1e-3);
    }

    void namesEveryMissingOrMisshapenTensor() {
        const test::Scratch scratch;
        const TensorFile whole = readSafetensors(fixture("model.safetensors"));
        for (const char* name : {"model.decoder.layers.1.encoder_attn.output_proj.bias",
                                 "model.encoder.layers.0.fusion_layer.text_param", "model.text_projection.weight"}) {
            TensorFile file = whole;
            file.tensors.at(name) = torch::zeros({5});
            writeSafetensors(scratch / "model", file);
            VERIFY_HOLDS(test::errorOf([&] { loadModel(scratch / "model"); }), name + std::string(" has shape [5]"));
            file.tensors.erase(name);
            writeSafetensors(scratch / "model", file);
            VERIFY_HOLDS(test::errorOf([&] { loadModel(scratch / "model"); }), name + std::string(" is missing"));
        }
        writeFile(scratch / "cut.pth", readFileStart(fixture("colsr.pth"), 100'000));
        VERIFY_HOLDS(test::errorOf([&] { loadModel(scratch / "cut.pth"); }), "not a whole PyTorch checkpoint");
    }

    void runsNothingThatACheckpointNames() {
        const test::Scratch scratch;
        const std::string command = "touch " + (scratch / "ran").string();
        const std::string pickle = "\x80\x02}U\x05modelcos\nsystem\nU" +
                                   std::string(1, static_cast<char>(command.size())) + command + "\x85Rs.";
        caffe2::serialize::PyTorchStreamWriter zip((scratch / "bad.pth").string());
        zip.writeRecord("data.pkl", pickle.data(), pickle.size());
        zip.writeEndOfFile();
        VERIFY_HOLDS(test::errorOf([&] { loadModel(scratch / "bad.pth"); }), "neither a Chainlook model nor");
        QVERIFY(!fs::exists(scratch / "ran"));
    }

    void lossesHaveTheAuthorsValues() {
        // Three queries at p = 0.5 on five tokens, of which two are the phrase. The first two queries find the two
        // marks.
        const Tensor boxes =
            torch::tensor({0.1, 0.5, 0.0, 0.0, 0.5, 0.5, 0.0, 0.0, 0.9, 0.9, 0.0, 0.0}).view({1, 3, 4});
        const BoxPrediction stage{torch::zeros({1, 3, 5}), boxes};
        const Batch batch{.size = {200, 100}, .targets = {{{.centre = {40, 50}}, {.centre = {90, 50}}}}};
        const Losses losses =
            paperCriterion({{stage, stage}, torch::ones({1, 5}, torch::kBool)}, batch, {Neighbours::Sorted});
        QCOMPARE_LT(
            std::abs(losses.classification.item<double>() - 2 * (4 * 0.25 + 11 * 0.75) * 0.25 * std::log(2.0) / 2),
            1e-5);
        QCOMPARE_LT(std::abs(losses.localisation.item<double>() - 2 * (0.1 + 0.05) / 2), 1e-5);
        QCOMPARE_LT(std::abs(losses.neighboring.item<double>() - 2 * (0.4 - 0.25) / 2), 1e-5);
    }

    void tokenizerAndBertMatchTheRealOnes() {
        const fs::path bert = hubFolder(bertName);
        if (!fs::exists(bert / "model.safetensors")) {
            QSKIP("BERT is not here: chainlook fetch google-bert/bert-base-uncased");
        }
        const TensorFile expected = readSafetensors(fixture("bert.safetensors"));
        const WordPiece tokenizer(bert / "vocab.txt");
        const nlohmann::json pieces = nlohmann::json::parse(expected.metadata.at("pieces"));
        for (const auto& [text, ids] : pieces.items()) {
            QCOMPARE(tokenizer.encode(text), ids.get<std::vector<int64_t>>());
        }
        QCOMPARE(tokenizer.encodeCaption(paperDescription().caption), PaperConfig{}.captionIds);
        const Model books = withCaption({{}, makeNetwork({})}, "Book spine.", bert);
        QCOMPARE_LT(largestGap(stateOf(*books.network).at("tokens.caption"), expected.tensors.at("book spine")), 1e-3);
    }

    void keepsItsTokensForANewCaptionWithoutBert() {
        const Model start{{}, makeNetwork({})};
        const Model changed = withCaption(start, "book", "no such folder");
        QCOMPARE(changed.description.caption, "book");
        QVERIFY(changed.network->caption().equal(start.network->caption()));
    }

    void worksOnCudaOrSaysWhyNot() {
        if (!deviceNamed("auto").is_cuda()) {
            VERIFY_HOLDS(test::errorOf([] { deviceNamed("cuda"); }), "CUDA was asked for");
            QSKIP("there is no GPU");
        }
        torch::globalContext().setAllowTF32CuDNN(false);
        QCOMPARE_LT(gapFromPlainSampling(torch::kCUDA, 32), 2e-4);
        QCOMPARE_LT(gapFromPlainSampling(torch::kCUDA, 5), 2e-4);
        QCOMPARE_LT(gapFromReference(loadModel(fixture()), "plain", {}, {}, torch::kCUDA), 1e-3);
    }
};

QTEST_APPLESS_MAIN(PaperTest)
#include "paper_test.moc"
