#include "training/loop/trainer.h"

// After LibTorch, whose headers use words that Qt makes macros of.
#include "dataset/formats/writers.h"
#include "dataset/geometry/rings.h"
#include "dataset/photos/photo.h"
#include "dataset/render/renderer.h"
#include "tests/support/support.h"
#include "training/engine/detector.h"
#include "training/engine/sampler.h"
#include "training/engine/training_job.h"
#include "training/jobs/metrics.h"
#include "training/loop/muon.h"

#include <opencv2/imgproc.hpp>

using namespace chainlook;

namespace {

constexpr int side = 96;

model::Model untrained() {
    torch::manual_seed(1);
    model::Model model{{}, model::makeNetwork({})};
    model.network->initialisePrompts();
    return model;
}

void addTo(Batch& batch, const cv::Mat& image, const Chains& chains, Point centre) {
    const View view{.centre = centre, .size = {side, side}};
    const cv::Mat crop = PhotoPyramid(image).cut(view);
    batch.pixels.insert(batch.pixels.end(), crop.datastart, crop.dataend);
    batch.targets.push_back(targetsIn(view, withRings(chains)));
}

struct Fit {
    Scores scores;
    double sizeError = 0; ///< The mean, as a share of the true side.
};

/// Trains from random weights on the one batch, and scores the result on it.
Fit overfit(Batch batch) {
    Trainer trainer(untrained(), {.freezeStem = false});
    constexpr int steps = 260;
    for (int step = 0; step < steps; ++step) {
        trainer.step(batch, 3e-3 * trainer.rateSchedule(static_cast<double>(step) / steps));
    }
    const model::Model trained = trainer.result();
    trained.network->eval();
    const model::Output output = trained.network->forward(
        torch::from_blob(batch.pixels.data(), {std::ssize(batch.targets), side, side, 3}, torch::kUInt8), {}, false);
    Fit fit;
    for (int64_t photo = 0; photo < std::ssize(batch.targets); ++photo) {
        const torch::Tensor rows = output.stages.back().geometry[photo].index(
            {(output.stages.back().logits[photo] > 0) & output.present[photo]});
        const model::Targets& targets = batch.targets[photo];
        Marks found;
        for (const torch::Tensor& row : rows.unbind()) {
            found.push_back({{row[0].item<double>(), row[1].item<double>()},
                             row[2].exp().item<double>(),
                             row[3].exp().item<double>()});
            const model::Target& nearest = *std::ranges::min_element(
                targets, {}, [&](const model::Target& t) { return distance(t.centre, found.back().centre); });
            fit.sizeError += (std::abs(found.back().w / nearest.w - 1) + std::abs(found.back().h / nearest.h - 1)) / 2;
        }
        Marks truth;
        for (const model::Target& target : targets) {
            truth.push_back({target.centre, target.w, target.h});
        }
        fit.scores.add(truth, found);
    }
    fit.sizeError /= fit.scores.predictedMarks;
    return fit;
}

/// Stripes of several widths and heights, like books on a shelf.
std::pair<cv::Mat, Chains> shelf(uint64_t seed) {
    Random random(seed);
    cv::Mat image(side, side, CV_8UC3, cv::Scalar::all(30));
    Chain chain;
    for (int left = 6; left < side - 20;) {
        const cv::Rect book(left, random.integer(8, 30), random.integer(8, 14), random.integer(40, 60));
        image(book) = cv::Scalar(random.integer(90, 255), random.integer(90, 255), random.integer(90, 255));
        chain.push_back({{book.x + book.width / 2.0, book.y + book.height / 2.0}, 1.0 * book.width, 1.0 * book.height});
        left += book.width + 2;
    }
    return {image, {chain}};
}

} // namespace

class TrainingTest : public QObject {
    Q_OBJECT

private slots:
    void overfitsAFewTrays() {
        Batch batch{.size = {side, side}};
        for (uint64_t scene = 0; batch.targets.size() < 3; ++scene) {
            const std::vector<render::Rendering> crops = render::renderCrops(5, scene, {});
            const auto close = std::ranges::find_if(crops, [](const render::Rendering& crop) {
                return countMarks(crop.chains) > 10 && ringOf(crop.chains[0][0]).width > 9;
            });
            if (close != crops.end()) {
                addTo(batch, close->image, close->chains, flatten(close->chains)[5].centre);
            }
        }
        const Fit fit = overfit(batch);
        QVERIFY(fit.scores.trueMarks > 12);
        QVERIFY2(fit.scores.f1() > 0.93, std::to_string(fit.scores.f1()).c_str());
    }

    void learnsTallPlainBoxesAndTheirSizes() {
        Batch batch{.size = {side, side}};
        for (const uint64_t seed : {1, 2}) {
            addTo(batch, shelf(seed).first, shelf(seed).second, {side / 2.0, side / 2.0});
        }
        const Fit fit = overfit(batch);
        QVERIFY2(fit.scores.f1() > 0.93, std::to_string(fit.scores.f1()).c_str());
        QVERIFY2(fit.sizeError < 0.15, std::to_string(fit.sizeError).c_str());
    }

    void noLayerOfTheStarterModelIsDead() {
        Batch batch{.size = {side, side}};
        const cv::Mat photo = loadPhoto(resourcePath("sample_tray.jpg"));
        const Chains chains = loadCounter(resourcePath("starter.safetensors")).count(photo).chains;
        addTo(batch, photo, chains, chains.at(0).at(5).centre);
        batch.exemplars = {{model::boxAround({48, 48}, 8, 8)}};
        Trainer trainer(model::loadModel(resourcePath("starter.safetensors")), {});
        trainer.step(batch, 0);
        for (const auto& [name, gradient] : trainer.gradients()) {
            QVERIFY2(gradient.dim() < 2 || gradient.norm().item<double>() > 0, name.c_str());
        }
    }

    void muonStepsAsFarAlongWeakDirectionsAsAlongStrongOnes() {
        torch::manual_seed(1);
        const torch::Tensor gradient = torch::randn({32, 1}).mm(torch::randn({1, 144})) + torch::randn({32, 144});
        const torch::Tensor weight = torch::zeros({32, 16, 3, 3});
        MuonStep{.rate = 1}.apply(weight, gradient.view_as(weight), torch::zeros_like(weight),
                                  torch::zeros_like(weight));
        const torch::Tensor strengths = torch::linalg_svdvals(weight.flatten(1));
        QCOMPARE_LT((strengths.max() / strengths.min()).item<double>(), 2);
        QCOMPARE_LT(std::abs(weight.square().mean().sqrt().item<double>() - 0.2), 0.04);
        QCOMPARE_LT((weight.flatten(1) * gradient).sum().item<double>(), 0);
    }

    void goesOnFromACheckpointAsIfItHadNotStopped() {
        const test::Scratch scratch;
        Batch batch{.size = {side, side}};
        addTo(batch, shelf(1).first, shelf(1).second, {side / 2.0, side / 2.0});
        Trainer first(untrained(), {});
        for (int step = 0; step < 3; ++step) {
            first.step(batch, 1e-3);
        }
        first.checkpoint(scratch / "checkpoint", "a note");
        Trainer second(untrained(), {});
        QCOMPARE(second.restore(scratch / "checkpoint"), "a note");
        for (int step = 0; step < 3; ++step) {
            QCOMPARE(second.step(batch, 1e-3), first.step(batch, 1e-3));
        }
    }

    void targetsFollowChainsAndSplitFlatInstruments() {
        const Mark flat{.centre = {50, 80}, .w = 3, .h = 3, .ring = Ring{.width = 4, .reach = {20, 0}}};
        const model::Targets targets =
            targetsIn({.centre = {48, 48}, .size = {side, side}},
                      withRings({test::row({-30, 10}, {40, 0}, 5), test::row({10, 40}, {9, 0}, 2), {flat}}));
        std::vector<int> next(targets.size());
        std::ranges::transform(targets, next.begin(), &model::Target::next);
        QCOMPARE(next, (std::vector{1, 2, -1, 4, -1, -1, -1}));
        QCOMPARE(targets[5].centre + targets[5].partner, targets[6].centre);
    }

    void aJobTrainsFromAFolderAndDropsExemplarsAtRandom() {
        const test::Scratch scratch;
        const auto [image, chains] = shelf(3);
        savePhoto(scratch / "job/books/a.png", image);
        writeCoco({scratch / "job/books", {{"a.png", side, side, chains}}, "book"});
        saveModel(scratch / "job/start.safetensors", untrained());

        Sampler sampler({.photos = readExamples(scratch / "job/books")}, {}, 0.5);
        const Batch batch = sampler.batch(30, 1, 0);
        QCOMPARE(batch.pixels, sampler.batch(30, 1, 0).pixels);
        const auto without = std::ranges::count_if(batch.exemplars, [](const auto& boxes) { return boxes.empty(); });
        QVERIFY(without > 5 && without < 25);

        writeFile(
            scratch / "job/settings.json",
            R"({"from": "start.safetensors", "photos": ["books"], "validation": ["books"], "steps": 4, "batch": 2, "validations": 2, "origin": "books", "caption": "book"})");
        runTrainingJob(JobFolder(scratch / "job"));
        const model::Description result = loadCounter(scratch / "job/model.safetensors").model();
        QCOMPARE(result.origin, "books");
        QVERIFY(!result.turnLooks);
        QCOMPARE(JobFolder(scratch / "job").progress().validations.back().step, 4);
        writeFile(scratch / "job/settings.json", R"({"from": "start.safetensors", "stepz": 4})");
        VERIFY_HOLDS(test::errorOf([&] { runTrainingJob(JobFolder(scratch / "job")); }), "no setting named stepz");
    }
};

QTEST_APPLESS_MAIN(TrainingTest)
#include "training_test.moc"
