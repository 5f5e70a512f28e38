#include "dataset/photos/likeness.h"

#include <opencv2/imgproc.hpp>

namespace chainlook {
namespace {

/// Photos are squeezed to a square, so that a stretched copy looks like its original.
constexpr int side = 80;
constexpr int blocksASide = 10;
/// Detail fainter than this, in standard deviations of a photo's greys, may be compression or noise.
constexpr double faintDetail = 0.08;

/// The grey that stands for "no part of the photo".
constexpr uchar filler = 0;

/// The black or white corners that a turned copy has, if there are any.
cv::Mat1b filledCorners(const cv::Mat1b& grey) {
    const std::array<cv::Point, 4> corners{
        {{0, 0}, {grey.cols - 1, 0}, {0, grey.rows - 1}, {grey.cols - 1, grey.rows - 1}}};
    cv::Mat1b plain = grey(0, 0) < 128 ? grey < 14 : grey > 245;
    const bool turned = std::ranges::all_of(corners, [&](cv::Point corner) { return plain(corner) != 0; });
    for (const cv::Point corner : corners) {
        cv::floodFill(plain, corner, 1);
    }
    cv::Mat1b filled = plain == 1;
    return turned && 4 * cv::countNonZero(filled) < grey.size().area() ? filled : cv::Mat1b(grey.size(), 0);
}

/// Mean 0 and deviation about 1, and NaN where there is filler.
cv::Mat1f standardised(const cv::Mat1b& grey, int size) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(grey, mean, deviation, grey != filler);
    cv::Mat1f image;
    grey.convertTo(image, CV_32F, 1 / (deviation[0] + 2), -mean[0] / (deviation[0] + 2));
    image.setTo(0, grey == filler);
    cv::resize(image, image, {size, size}, 0, 0, cv::INTER_AREA);
    cv::GaussianBlur(image, image, {5, 5}, 0.9);
    cv::Mat1b gaps;
    cv::resize(grey == filler, gaps, image.size(), 0, 0, cv::INTER_AREA);
    return image.setTo(std::numeric_limits<double>::quiet_NaN(), gaps > 64);
}

/// An affine map between two photos, each running from -1 to 1, with the gain and offset between their greys.
struct Alignment {
    cv::Vec<double, 8> values{1, 0, 0, 0, 1, 0, 1, 0};

    /// `moving` as it lies on the other photo; NaN where it does not reach.
    [[nodiscard]] cv::Mat1f apply(const cv::Mat1f& moving) const {
        const double middle = (moving.cols - 1) / 2.0;
        const double half = moving.cols / 2.0;
        const cv::Matx23d map(values[0], values[1], middle * (1 - values[0] - values[1]) + values[2] * half, values[3],
                              values[4], middle * (1 - values[3] - values[4]) + values[5] * half);
        cv::Mat1f warped;
        cv::warpAffine(moving, warped, map, moving.size(), cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_CONSTANT,
                       std::numeric_limits<double>::quiet_NaN());
        return warped * values[6] + values[7];
    }

    /// One Gauss-Newton step (Lucas-Kanade), in which large misses count less.
    /// Returns the mean miss before it.
    double improve(const cv::Mat1f& fixed, const cv::Mat1f& moving) {
        const cv::Mat1f warped = apply(moving);
        const double half = fixed.cols / 2.0;
        auto normal = cv::Matx<double, 8, 8>::eye() * 0.5;
        cv::Vec<double, 8> gradient;
        double missed = 0;
        int used = 0;
        for (int y = 1; y + 1 < fixed.rows; ++y) {
            for (int x = 1; x + 1 < fixed.cols; ++x) {
                const double dx = (warped(y, x + 1) - warped(y, x - 1)) * half / 2;
                const double dy = (warped(y + 1, x) - warped(y - 1, x)) * half / 2;
                const double miss = fixed(y, x) - warped(y, x);
                if (std::isnan(dx + dy + miss)) {
                    continue;
                }
                const double u = (x + 0.5) / half - 1;
                const double v = (y + 0.5) / half - 1;
                const cv::Vec<double, 8> slope{dx * u, dx * v, dx, dy * u, dy * v, dy, warped(y, x), 1};
                const cv::Vec<double, 8> weighted = slope / (1 + 4 * miss * miss);
                normal += weighted * slope.t();
                gradient += weighted * miss;
                missed += std::abs(miss);
                ++used;
            }
        }
        values += normal.solve(gradient, cv::DECOMP_CHOLESKY);
        return 3 * used < fixed.size().area() ? std::numeric_limits<double>::infinity() : missed / used;
    }

    [[nodiscard]] bool isSlight() const {
        return std::max({std::abs(values[0] - 1), std::abs(values[1]), std::abs(values[2]), std::abs(values[3]),
                         std::abs(values[4] - 1), std::abs(values[5])}) < 0.45 &&
               values[6] > 0.3;
    }
};

cv::Mat1f detailOf(const cv::Mat1f& image) {
    cv::Mat1f smooth;
    cv::GaussianBlur(image, smooth, {5, 5}, 2);
    return image - smooth;
}

/// Whether nearly every part in which either has detail has the same detail in both.
bool detailAgrees(const cv::Mat1f& fixed, const cv::Mat1f& aligned) {
    const cv::Mat1f a = detailOf(fixed);
    const cv::Mat1f b = detailOf(aligned);
    constexpr int block = side / blocksASide;
    int detailed = 0;
    int changed = 0;
    double energy = 0;
    double difference = 0;
    for (int i = 0; i < blocksASide * blocksASide; ++i) {
        const cv::Rect part(i % blocksASide * block, i / blocksASide * block, block, block);
        const double own = a(part).dot(a(part)) + b(part).dot(b(part));
        if (std::isnan(own)) {
            continue;
        }
        const double apart = own - 2 * a(part).dot(b(part));
        energy += own;
        difference += apart;
        if (own < block * block * faintDetail * faintDetail) {
            continue;
        }
        ++detailed;
        changed += apart > 0.3 * own ? 1 : 0;
    }
    return energy > 1e-2 && difference < 0.06 * energy && 16 * changed <= detailed;
}

} // namespace

Likeness::Likeness(const cv::Mat& thumbnail) {
    cv::cvtColor(thumbnail, m_grey, cv::COLOR_BGR2GRAY);
    cv::Mat1b filled;
    cv::dilate(filledCorners(m_grey), filled, {});
    cv::resize(filled, filled, {side, side}, 0, 0, cv::INTER_AREA);
    cv::resize(m_grey, m_grey, {side, side}, 0, 0, cv::INTER_AREA);
    m_grey.setTo(filler + 1, m_grey == filler).setTo(filler, filled);
    cv::Mat1f spectrum = standardised(m_grey, side / 2);
    cv::patchNaNs(spectrum);
    cv::dct(spectrum, spectrum);
    cv::Mat1f low = spectrum({0, 0, 8, 8}).clone();
    // Without this, the lowest few, which only tell how the light fell, would outweigh the rest.
    for (int i = 0; i < 64; ++i) {
        low(i) *= std::sqrt(static_cast<float>(std::min(i / 8 + i % 8, 5)));
    }
    cv::normalize(low, low);
    for (int y = 0; y < 8; ++y) {
        for (int x = 0; x < 8; ++x) {
            const int place = 4 * (y / 2 * 4 + x / 2) + 2 * (y % 2) + x % 2;
            m_layout.at(place) = low(y, x);
            m_transposed.at(place) = low(x, y);
        }
    }
}

Likeness::Resemblance Likeness::resemblance(const Likeness& other) const {
    Resemblance best;
    for (const Pose transposed : {0U, 1U}) {
        const Layout& theirs = transposed == 0 ? other.m_layout : other.m_transposed;
        // Mirroring negates the odd coefficients along its axis.
        std::array<float, 4> byParity{};
        for (size_t i = 0; i < theirs.size(); i += 4) {
            for (size_t k = 0; k < 4; ++k) {
                byParity[k] += m_layout[i + k] * theirs[i + k];
            }
        }
        const auto [even, oddX, oddY, oddBoth] = byParity;
        const std::array scores{even + oddX + oddY + oddBoth, even - oddX + oddY - oddBoth,
                                even + oddX - oddY - oddBoth, even - oddX - oddY + oddBoth};
        for (Pose mirror = 0; mirror < scores.size(); ++mirror) {
            if (scores[mirror] > best.score) {
                best = {scores[mirror], transposed | mirror << 1U};
            }
        }
    }
    return best;
}

bool Likeness::isCopyOf(const Likeness& other, Pose pose) const {
    cv::Mat1b posed = (pose & 1U) != 0 ? cv::Mat1b(other.m_grey.t()) : other.m_grey.clone();
    if ((pose & 2U) != 0) {
        cv::flip(posed, posed, 1);
    }
    if ((pose & 4U) != 0) {
        cv::flip(posed, posed, 0);
    }
    struct Level {
        int size;
        int steps;
        double worstMiss;
    };
    Alignment alignment;
    cv::Mat1f fixed;
    cv::Mat1f moving;
    for (const Level level : {Level{side / 4, 8, 0.25}, Level{side / 2, 4, 0.18}, Level{side, 2, 0.18}}) {
        fixed = standardised(m_grey, level.size);
        moving = standardised(posed, level.size);
        double miss = 0;
        for (int step = 0; step < level.steps && alignment.isSlight(); ++step) {
            miss = alignment.improve(fixed, moving);
        }
        if (miss > level.worstMiss || !alignment.isSlight()) {
            return false;
        }
    }
    return detailAgrees(fixed, alignment.apply(moving));
}

} // namespace chainlook
