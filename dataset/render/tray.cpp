#include "dataset/render/tray.h"

#include "dataset/render/clutter.h"
#include "dataset/render/furniture.h"
#include "dataset/render/row.h"

namespace chainlook::render {
namespace {

/// Hands out places on the table that nothing has taken yet.
class Places {
public:
    void take(const cv::Rect2f& area) { m_taken.push_back(area); }

    /// The centre of a free square of `side`, as near the middle as a few tries find one.
    Vec find(float side, Random& random) {
        for (int attempt = 0;; ++attempt) {
            const Vec centre = onCircle(random.angle()) * (8 * static_cast<float>(attempt));
            const cv::Rect2f area(centre[0] - side / 2, centre[1] - side / 2, side, side);
            if (std::ranges::all_of(m_taken, [&](const cv::Rect2f& other) { return (area & other).empty(); })) {
                take(area);
                return centre;
            }
        }
    }

private:
    std::vector<cv::Rect2f> m_taken;
};

int rowSize(Random& random, int most) {
    if (random.chance(0.25F)) {
        return random.integer(1, 7);
    }
    return random.chance(0.1F) ? random.integer(8, most) : random.integer(8, std::min(most, 62));
}

} // namespace

Scene composeTray(std::span<const cv::Mat> backgrounds, Random& random) {
    Scene scene;
    Places places;
    const float finish = random.logUniform(0.03F, 0.24F);
    const float draw = random.uniform();
    const int rows = draw < 0.16F ? 0 : draw < 0.85F ? 1 : random.integer(2, 3);
    // Far enough apart that the tips of one row do not pass through the rings of the next.
    const float spacing = random.uniform(225, 290);
    cv::Size2f extent(200 + spacing * static_cast<float>(std::max(rows - 1, 0)), rows == 0 ? 250 : 60);
    for (int i = 0; i < rows; ++i) {
        const float x = spacing * (static_cast<float>(i) - static_cast<float>(rows - 1) / 2) - 65;
        const float y = rows > 1 ? random.within(40) : 0;
        const float turn = rows > 1 ? random.normal(0.08F) : 0;
        const float length = addRow(scene, rowSize(random, 150 / rows), placed({x, y, 0}, turn), finish, random);
        places.take({x - 35, y - length / 2 - 20, 210, length + 40});
        extent.height = std::max(extent.height, length + 2 * std::abs(y));
    }
    int flat = 0;
    if (random.chance(rows == 0 ? 0.85F : 0.12F)) {
        flat = random.chance(0.55F) ? 1 : random.integer(2, 4);
    }
    for (int i = 0; i < flat; ++i) {
        const Vec centre = places.find(170, random);
        addFlatInstrument(
            scene, Pose{}.moved({-60, 0, 0}).then(placed(centre + upward() * static_cast<float>(i), random.angle())),
            finish, random);
    }
    const int clutter = random.chance(0.45F) && !scene.handles.empty() ? 0 : random.integer(1, 5);
    for (int i = 0; i < clutter; ++i) {
        const Vec centre = places.find(125, random);
        addClutter(scene, placed(centre, random.angle()), backgrounds, random);
    }
    addTable(scene, extent, backgrounds, random);
    return scene;
}

} // namespace chainlook::render
