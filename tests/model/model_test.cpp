#include "model/compact/compact_network.h"
#include "model/compact/criterion.h"
#include "model/losses.h"
#include "model/matcher.h"
#include "model/model_file.h"

// After LibTorch, whose headers use words that Qt makes macros of.
#include "dataset/geometry/random.h"
#include "tests/support/support.h"

using namespace chainlook;
using namespace chainlook::model;

namespace {

Tensor doubles(const std::vector<double>& values, torch::IntArrayRef shape = {-1}) {
    return torch::tensor(values, torch::kFloat64).view(shape);
}
Tensor links(const std::vector<int64_t>& ends) {
    return torch::tensor(ends, torch::kInt64).view({std::ssize(ends) / 2, 2});
}
bool isNear(const Tensor& value, double expected) {
    return std::abs(value.sum().item<double>() - expected) < 1e-6;
}

/// The largest difference between the gradient of `loss` at `point` and its central differences.
double gradientError(const std::function<Tensor(const Tensor&)>& loss, const Tensor& point) {
    const Tensor leaf = point.clone().requires_grad_();
    loss(leaf).sum().backward();
    double worst = 0;
    for (int64_t i = 0; i < point.numel(); ++i) {
        const Tensor step = torch::zeros_like(point);
        step.view(-1)[i] = 1e-6;
        const Tensor slope = (loss(point + step).sum() - loss(point - step).sum()) / 2e-6;
        worst = std::max(worst, (slope - leaf.grad().flatten()[i]).abs().item<double>());
    }
    return worst;
}

double leastCost(const std::vector<double>& costs, int rows, int columns) {
    std::vector<int> order(std::max(rows, columns));
    std::iota(order.begin(), order.end(), 0);
    double least = 1e9;
    for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
        double total = 0;
        for (int row = 0; row < rows; ++row) {
            total += order[row] < columns ? costs[row * columns + order[row]] : 0;
        }
        least = std::min(least, total);
    }
    return least;
}

CompactNetwork& compact(const Model& model) {
    return dynamic_cast<CompactNetwork&>(*model.network);
}

/// An untrained model that finds peaks everywhere.
Model eagerModel() {
    torch::manual_seed(1);
    Model model{{.caption = "a handle", .threshold = 0.4, .origin = "a test"}, makeNetwork({})};
    model.network->initialisePrompts();
    compact(model).selection->bias.detach().zero_();
    return model;
}

Tensor noise(int64_t photos) {
    return torch::randint(256, {photos, 48, 64, 3}, torch::kUInt8);
}

} // namespace

class ModelTest : public QObject {
    Q_OBJECT

private slots:
    void matcherAgreesWithBruteForce() {
        Random random(1);
        for (int trial = 0; trial < 300; ++trial) {
            const int rows = random.integer(0, 6);
            const int columns = random.integer(0, 6);
            std::vector<double> costs(static_cast<size_t>(rows) * columns);
            for (double& cost : costs) {
                cost = trial % 2 == 0 ? random.within(5) : static_cast<float>(random.integer(0, 2));
            }
            const std::vector<int> choices = assign(costs, rows, columns);
            std::set<int> taken;
            double total = 0;
            for (int row = 0; row < rows; ++row) {
                if (choices.at(row) >= 0 && taken.insert(choices[row]).second) {
                    total += costs[row * columns + choices[row]];
                }
            }
            QCOMPARE(std::ssize(taken), std::min(rows, columns));
            QVERIFY(std::abs(total - leastCost(costs, rows, columns)) < 1e-9);
        }
    }

    void lossesHaveTheirWorkedValues() {
        // p = 0.5 on a positive and p = 0.75 on a negative.
        const Tensor logits = doubles({0, std::log(3.0)});
        QVERIFY(isNear(focalTerms(logits, doubles({1, 0}), 0.25, 2),
                       0.25 * 0.25 * std::log(2.0) + 0.75 * 0.5625 * std::log(4.0)));
        QVERIFY(isNear(softFocalLoss(logits, doubles({0.5, 0.25})),
                       0.25 * (0.25 * std::log(4.0 / 3) + 0.75 * std::log(4.0))));
        QVERIFY(isNear(
            localisationLoss(doubles({3, 4}, {1, 2}), doubles({1, 8}, {1, 2}), doubles({0.5, 0, 0, 0.1}, {1, 2, 2})),
            1.4));
        // True gaps of 5 and 10 against predicted ones of 3 and 13, in units of 2 and 3.
        QVERIFY(isNear(neighboringLoss(doubles({0, 0, 3, 0, 8, 12}, {3, 2}), doubles({0, 0, 3, 4, 9, 12}, {3, 2}),
                                       links({0, 1, 1, 2}), doubles({2, 3, 9})),
                       2));
    }

    void lossesAgreeWithFiniteDifferences() {
        torch::manual_seed(2);
        const Tensor points = torch::randn({5, 2}, torch::kFloat64);
        const Tensor truth = torch::randn_like(points);
        const Tensor soft = torch::rand_like(points);
        const Tensor frames = torch::randn({5, 2, 2}, torch::kFloat64);
        QVERIFY(gradientError([&](const Tensor& x) { return focalTerms(x, soft.round(), 0.25, 2); }, points) < 1e-6);
        QVERIFY(gradientError([&](const Tensor& x) { return softFocalLoss(x, soft); }, points) < 1e-6);
        QVERIFY(gradientError([&](const Tensor& x) { return localisationLoss(x, truth, frames); }, points) < 1e-6);
        QVERIFY(gradientError(
                    [&](const Tensor& x) {
                        return neighboringLoss(x, truth, links({0, 1, 1, 2, 3, 4}), soft.select(1, 0) + 1);
                    },
                    points) < 1e-6);
    }

    void neighboringLossFollowsEachChain() {
        // Two rows, which a sort on x would interleave. Shifting a whole row changes no gap; moving one mark does.
        const Targets targets{{.centre = {10, 10}, .width = 10, .next = 1},
                              {.centre = {30, 10}, .width = 10},
                              {.centre = {20, 50}, .width = 10, .next = 3},
                              {.centre = {40, 50}, .width = 10}};
        const auto losses = [&](const std::vector<double>& centres) {
            const Prediction stage{torch::zeros({1, 4}, torch::kFloat64),
                                   torch::constant_pad_nd(doubles(centres, {1, 4, 2}), {0, Column::count - 2})};
            return criterion(
                {torch::zeros({1, 32, 32}, torch::kFloat64), torch::ones({1, 4}, torch::kBool), {stage, stage}},
                {targets});
        };
        const Losses shifted = losses({43, 52, 10, 10, 23, 52, 30, 10});
        QVERIFY(isNear(shifted.neighboring, 0));
        QVERIFY(shifted.localisation.item<double>() > 0.1);
        QVERIFY(isNear(losses({44, 50, 10, 10, 20, 50, 30, 10}).neighboring, 4.0 / 10 / 4));
    }

    void learnsFromPhotosWithNoMarkAndOne() {
        for (const std::vector<Targets>& targets :
             {std::vector<Targets>(2), {{}, {{.centre = {30, 20}, .w = 4, .h = 30, .width = 12}}}}) {
            for (const double bias : {0.0, -20.0}) {
                const Model model = eagerModel();
                compact(model).selection->bias.detach().fill_(bias);
                const Losses losses = criterion(model.network->forward(noise(2), {}, false), targets);
                QVERIFY(isNear(losses.neighboring, 0));
                losses.total({}).backward();
                for (const Tensor& parameter : model.network->parameters()) {
                    QVERIFY(!parameter.grad().defined() || parameter.grad().isfinite().all().item<bool>());
                }
                QVERIFY(compact(model).selection->bias.grad().item<double>() != 0 || bias < 0);
            }
        }
    }

    void everyPartOfTheMethodGetsAGradient() {
        const Model model = eagerModel();
        const Targets targets{{.centre = {20, 20}, .width = 12, .next = 1}, {.centre = {32, 20}, .width = 12}};
        // The layers that start at zero pass no gradient back until they have moved.
        for (const Tensor& parameter : model.network->parameters()) {
            parameter.detach().add_(0.01 * torch::randn_like(parameter));
        }
        criterion(model.network->forward(noise(2), {{boxAround({20, 20}, 8, 8)}, {}}, false), {targets, targets})
            .total({})
            .backward();
        for (const auto& item : model.network->named_parameters()) {
            QVERIFY2(item->grad().defined() &&
                         (item->grad().abs().sum().item<double>() > 0 || item.key().ends_with("key.bias")),
                     item.key().c_str());
        }
    }

    void promptsStartAtThePhrase() {
        const Model model = eagerModel();
        const EnhancerLayer& layer = *model.network->enhancer.front();
        for (const Tensor& prompts : {layer.fusionPrompts, layer.textPrompts}) {
            QVERIFY(
                std::abs(
                    (prompts - model.network->caption().slice(0, 1, -2).mean(0)).square().mean().sqrt().item<double>() -
                    0.02) < 0.003);
        }
    }

    void roiAlignAveragesOverTheBox() {
        // On a ramp the mean is the value at the box's centre, (24, 12) px or cell (2.5, 1) from the first cell's
        // centre.
        const Tensor ramp = torch::arange(6.0).view({1, 6}) + 10 * torch::arange(4.0).view({4, 1});
        QVERIFY(isNear(roiAlign(ramp.view({1, 1, 4, 6}), {{{12, 8, 36, 16}}}, 8), 12.5));
    }

    void aPhotoCountsTheSameInAnyBatchAndFolded() {
        const Model model = eagerModel();
        model.network->eval();
        const Tensor images = noise(2);
        const Output alone = model.network->forward(images.slice(0, 0, 1), {}, false);
        const auto agrees = [&](const Output& other) {
            return torch::allclose(other.stages.back().logits[0].slice(0, 0, 5),
                                   alone.stages.back().logits[0].slice(0, 0, 5), 1e-3, 1e-3);
        };
        QVERIFY(agrees(model.network->forward(images, {{}, {boxAround({20, 20}, 8, 8)}}, false)));
        model.network->fold();
        QVERIFY(agrees(model.network->forward(images, {}, false)));
    }

    void queriesHaveNoCap() {
        const Tensor map = torch::full({1, 200, 200}, -9.0);
        map.slice(1, 0, 200, 4).slice(2, 0, 200, 4).fill_(2);
        QCOMPARE(findPeaks(map, 0).present.sum().item<int64_t>(), 2500);
    }

    void filesKeepAModelAndNameWhatIsWrong() {
        const test::Scratch scratch;
        const fs::path path = scratch / "modèle.safetensors";
        const Model model = eagerModel();
        saveModel(path, model);
        const Model loaded = loadModel(path);
        QCOMPARE(loaded.description.threshold, 0.4);
        QCOMPARE(loaded.description.caption, "a handle");
        const NamedTensors state = stateOf(*loaded.network);
        for (const auto& [name, tensor] : stateOf(*model.network)) {
            QVERIFY(torch::allclose(tensor, state.at(name), 1e-3, 1e-6));
        }

        const TensorFile whole = readSafetensors(path);
        const auto errorAfter = [&](const std::function<void(TensorFile&)>& damage) {
            TensorFile file = whole;
            damage(file);
            writeSafetensors(path, file);
            return test::errorOf([&] { loadModel(path); });
        };
        VERIFY_HOLDS(errorAfter([](TensorFile& file) { file.tensors.erase("selection.bias"); }),
                     "selection.bias is missing");
        VERIFY_HOLDS(errorAfter([](TensorFile& file) { file.tensors["selection.bias"] = torch::zeros(3); }),
                     "has shape [3], not [1]");
        VERIFY_HOLDS(errorAfter([](TensorFile& file) { file.metadata["chainlook"] = R"({"version": 99})"; }),
                     "newer version");
        writeSafetensors(path, whole);
        fs::resize_file(path, fs::file_size(path) / 2);
        VERIFY_HOLDS(test::errorOf([&] { loadModel(path); }), "is cut off");
    }
};

QTEST_APPLESS_MAIN(ModelTest)
#include "model_test.moc"
