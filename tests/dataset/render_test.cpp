#include "dataset/geometry/rings.h"
#include "dataset/render/denoiser.h"
#include "dataset/render/labeller.h"
#include "dataset/render/renderer.h"
#include "dataset/render/row.h"
#include "tests/support/support.h"

using namespace chainlook;
using namespace chainlook::render;

namespace {

Camera fromAbove() {
    return {.eye = {0, 0, 500},
            .forward = {0, 0, -1},
            .right = {1, 0, 0},
            .down = {0, -1, 0},
            .focal = 900,
            .size = {900, 900}};
}

} // namespace

class RenderTest : public QObject {
    Q_OBJECT

private slots:
    void aSeedGivesTheSameTrayEveryTime() {
        const Rendering first = renderTray(7, 1, 240, {});
        const Rendering again = renderTray(7, 1, 240, {});
        QCOMPARE(first.image.size(), cv::Size(240, 160));
        QCOMPARE(cv::norm(first.image, again.image), 0);
        QCOMPARE(first.chains, again.chains);
        QVERIFY(cv::norm(first.image, renderTray(8, 1, 240, {}).image) > 1000);
    }

    void cropsAreLabelledAndRepeatable() {
        const std::vector<Rendering> crops = renderCrops(3, 0, {});
        QCOMPARE(crops.size(), cropsPerScene);
        QCOMPARE(crops.back().image.size(), cv::Size(cropSize, cropSize));
        QCOMPARE(cv::norm(crops.back().image, renderCrops(3, 0, {}).back().image), 0);
        QVERIFY(std::ranges::any_of(crops, [](const Rendering& crop) { return !crop.chains.empty(); }));
    }

    void denoisingTakesGrainAndKeepsTheEdgeBetweenParts() {
        const cv::Size size(20, 20);
        Random random(2);
        std::vector<Reflections> pixels(size.area());
        for (int i = 0; i < size.area(); ++i) {
            const int part = i % size.width < 10 ? 0 : 1;
            for (Reflections& pixel = pixels[i]; pixel.paths < 6; ++pixel.paths) {
                pixel.add(grey(random.uniform() + 0.2F * static_cast<float>(part)), {.normal = upward(), .part = part});
            }
        }
        const auto error = [&](uchar noisy) {
            const cv::Mat3f image = denoised(pixels, cv::Mat1b(size, noisy));
            return cv::norm(image.col(9) - cv::Scalar::all(0.5)) + cv::norm(image.col(10) - cv::Scalar::all(0.7));
        };
        QCOMPARE_LT(error(1), 0.5 * error(0));
    }

    void eachMarkLiesOnItsOwnUpperRingInOrder() {
        Random random(11);
        Scene scene;
        addRow(scene, 25, {}, 0.1F, random);
        const RayScene rays(scene);
        const Labels labels = label(rays, fromAbove());
        QCOMPARE(labels.chains.size(), 1);
        QCOMPARE(labels.chains[0].size(), 25);
        for (size_t i = 0; i < 25; ++i) {
            const Point at = labels.chains[0][i].centre;
            const std::optional<Hit> hit =
                rays.cast(fromAbove().eye, fromAbove().ray(static_cast<float>(at.x), static_cast<float>(at.y)));
            QCOMPARE(hit.value_or(Hit{.part = -1}).part, scene.handles[i].rings[0].part);
        }
    }

    void aFlatInstrumentIsOneMarkBetweenItsRings() {
        Random random(4);
        Scene scene;
        addFlatInstrument(scene, {}, 0.1F, random);
        const Marks marks = flatten(label(RayScene(scene), fromAbove()).chains);
        QCOMPARE(marks.size(), 1);
        QVERIFY(ringOf(marks[0]).flat());
        const auto& [first, second] = scene.handles[0].rings;
        QVERIFY(distance(marks[0].centre, fromAbove().project(mix(first.centre, second.centre, 0.5F))) < 15);
    }
};

QTEST_APPLESS_MAIN(RenderTest)
#include "render_test.moc"
