// What both presets must do alike. CTest runs it in two processes.

#include "model/device.h"
#include "training/loop/trainer.h"
#include "training/worker/mpi_team.h"

// After LibTorch, whose headers use words that Qt makes macros of.
#include "tests/support/support.h"

using namespace chainlook;

namespace {

model::Model startOf(bool paper) {
    return model::loadModel(paper ? test::sourceFolder() / "tests/fixtures/paper/colsr.pth"
                                  : resourcePath("starter.safetensors"));
}

/// Picture n has n + 1 marks.
Batch batchOf(const std::vector<int>& pictures) {
    Batch batch{.size = {96, 64}};
    for (const int n : pictures) {
        const cv::Mat picture = test::picture(n, {96, 64});
        batch.pixels.insert(batch.pixels.end(), picture.datastart, picture.dataend);
        model::Targets& targets = batch.targets.emplace_back();
        for (int i = 0; i <= n; ++i) {
            targets.push_back({.centre = {12.0 + 9 * i, 30}, .w = 6, .h = 6, .width = 8, .next = i < n ? i + 1 : -1});
        }
        batch.exemplars.push_back({model::boxAround({12, 30}, 6, 6)});
    }
    return batch;
}

} // namespace

class PresetsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase_data() {
        QTest::addColumn<bool>("paper");
        QTest::newRow("compact") << false;
        QTest::newRow("paper") << true;
    }
    void initTestCase() { m_team = joinTeam(); }
    void cleanupTestCase() { leaveTeam(); }

    void twoProcessesGetTheGradientsOfTheJoinedBatch() {
        QFETCH_GLOBAL(const bool, paper);
        QCOMPARE(m_team.size, 2);
        const auto gradients = [&](const Team& team, const std::vector<int>& pictures) {
            // The paper's matching has ties, which rounding may break either way. Its own neighboring loss does not
            // mind.
            Trainer trainer(startOf(paper),
                            {.neighbours = paper ? model::Neighbours::Sorted : model::Neighbours::OnChain,
                             .freezeStatistics = true,
                             .mixedPrecision = false,
                             .team = team});
            trainer.step(batchOf(pictures), 0);
            return trainer.gradients();
        };
        const model::NamedTensors shared = gradients(m_team, m_team.leads() ? std::vector{0, 1} : std::vector{7, 8});
        const model::NamedTensors alone = gradients({}, {0, 1, 7, 8});
        QCOMPARE(shared.size(), alone.size());
        double size = 0;
        for (const auto& [name, gradient] : alone) {
            size = std::max(size, gradient.norm().item<double>());
        }
        QCOMPARE_GT(size, 0.1);
        for (const auto& [name, gradient] : alone) {
            QVERIFY2((gradient - shared.at(name)).norm().item<double>() <=
                         1e-3 * gradient.norm().item<double>() + 1e-6 * size,
                     name.c_str());
        }
    }

    void learnsInMixedPrecisionAndLoadsOnTheCpu_data() {
        QTest::addColumn<QString>("device");
        QTest::newRow("cpu") << "cpu";
        QTest::newRow("cuda") << "cuda";
    }

    void learnsInMixedPrecisionAndLoadsOnTheCpu() {
        QFETCH_GLOBAL(const bool, paper);
        QFETCH(const QString, device);
        if (device == "cuda" && !model::deviceNamed("auto").is_cuda()) {
            QSKIP("there is no GPU");
        }
        const test::Scratch scratch;
        torch::manual_seed(1);
        Trainer trainer(startOf(paper), {.device = model::deviceNamed(device.toStdString())});
        const double first = trainer.step(batchOf({2, 5}), 1e-3).at("total");
        double last = first;
        for (int step = 0; step < 40; ++step) {
            last = trainer.step(batchOf({2, 5}), 1e-3).at("total");
        }
        QCOMPARE_LT(last, 0.8 * first);
        saveModel(scratch / "model", trainer.result());
        QVERIFY(torch::allclose(model::loadModel(scratch / "model").network->enhancer[0]->textPrompts,
                                trainer.result().network->enhancer[0]->textPrompts));
    }

    void tunesOnlyPromptsOrAdapters() {
        QFETCH_GLOBAL(const bool, paper);
        for (const bool lora : {false, true}) {
            Trainer trainer(startOf(paper), {.lora = lora, .promptsOnly = true});
            for (int step = 0; step < 4; ++step) {
                trainer.step(batchOf({3}), 1e-2);
            }
            const model::NamedTensors before = stateOf(*startOf(paper).network);
            int weightsChanged = 0;
            for (const auto& [name, tensor] : stateOf(*trainer.result().network)) {
                const bool changed = !torch::allclose(tensor, before.at(name));
                QVERIFY2(changed || !model::isPrompt(name), name.c_str());
                weightsChanged += changed && !model::isPrompt(name) ? 1 : 0;
            }
            QCOMPARE(weightsChanged, lora ? 4 * startOf(paper).description.config.enhancerLayers : 0);
        }
    }

private:
    Team m_team;
};

QTEST_APPLESS_MAIN(PresetsTest)
#include "presets_test.moc"
