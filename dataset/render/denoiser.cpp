#include "dataset/render/denoiser.h"

#include <opencv2/imgproc.hpp>

namespace chainlook::render {

namespace {

constexpr int reach = 4;
/// Factors on squared differences, in the exponent of a neighbour's weight.
constexpr float byDistance = 0.09F;
constexpr float bySurface = 22;
constexpr float byLight = 0.25F;

} // namespace

void Reflections::add(const Colour& colour, const Hit& hit) {
    light += colour;
    squares += colour[1] * colour[1];
    normal += hit.normal;
    const Vec own = onCircle(2.4F * static_cast<float>(hit.part));
    part += cv::Vec2f(own[0], own[1]);
}

cv::Mat3f denoised(std::span<const Reflections> pixels, const cv::Mat1b& noisy) {
    using Surface = cv::Vec<float, 5>;
    cv::Mat3f means(noisy.size());
    cv::Mat1f variance(noisy.size());
    cv::Mat_<Surface> surfaces(noisy.size());
    for (int i = 0; i < std::ssize(pixels); ++i) {
        const Reflections& p = pixels[i];
        means(i) = p.light / p.paths;
        variance(i) = std::max(p.squares / p.paths - means(i)[1] * means(i)[1], 0.F) / p.paths + 1e-6F;
        surfaces(i) = Surface(p.normal[0], p.normal[1], p.normal[2], p.part[0] / 2, p.part[1] / 2) / p.paths;
    }
    // A few paths say little about their own spread.
    cv::GaussianBlur(variance, variance, {}, 1);
    cv::Mat3f smooth = means.clone();
    for (int y = 0; y < noisy.rows; ++y) {
        for (int x = 0; x < noisy.cols; ++x) {
            if (noisy(y, x) == 0) {
                continue;
            }
            Colour sum;
            float total = 0;
            for (int j = std::max(y - reach, 0); j < std::min(y + reach + 1, noisy.rows); ++j) {
                for (int i = std::max(x - reach, 0); i < std::min(x + reach + 1, noisy.cols); ++i) {
                    const Surface turn = surfaces(j, i) - surfaces(y, x);
                    const float step = means(j, i)[1] - means(y, x)[1];
                    const float exponent = byDistance * static_cast<float>((i - x) * (i - x) + (j - y) * (j - y)) +
                                           bySurface * turn.dot(turn) +
                                           byLight * step * step / (variance(y, x) + variance(j, i));
                    const float weight = exponent < 5 ? std::exp(-exponent) : 0;
                    sum += means(j, i) * weight;
                    total += weight;
                }
            }
            smooth(y, x) = sum / total;
        }
    }
    return smooth;
}

} // namespace chainlook::render
