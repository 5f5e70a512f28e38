#include "training/engine/augmentation.h"

#include "dataset/photos/photo.h"

#include <opencv2/imgproc.hpp>

#include <numbers>

namespace chainlook {
namespace {

void changeColour(cv::Mat& image, Random& random) {
    const float saturation = random.chance(0.06F) ? 0 : random.uniform(0.5F, 1.5F);
    cv::Matx33f mixing = cv::Matx33f::eye() * saturation + cv::Matx33f::all((1 - saturation) / 3);
    for (float& entry : mixing.val) {
        entry += random.normal(0.025F);
    }
    cv::transform(image, image, mixing);

    const float gamma = random.logUniform(0.7F, 1.7F);
    const float contrast = random.uniform(-0.3F, 0.8F);
    const float white = random.chance(0.1F) ? random.uniform(0.3F, 0.8F) : random.uniform(0.85F, 1.3F);
    const float haze = random.chance(0.2F) ? random.uniform(0, 0.15F) : 0;
    cv::Mat1b curve(1, 256);
    for (int i = 0; i < 256; ++i) {
        const float v = std::pow(static_cast<float>(i) / 255, gamma) * std::sqrt(gamma);
        const float t = std::min(v, 1.F);
        curve(i) = cv::saturate_cast<uchar>(255 * std::lerp(haze, white, std::lerp(v, t * t * (3 - 2 * t), contrast)));
    }
    cv::LUT(image, curve, image);
}

/// Shadows and glare.
void lightUnevenly(cv::Mat& image, Random& random) {
    const int cells = random.integer(2, 5);
    const float strength = random.uniform(0.1F, 0.45F);
    cv::Mat3b gain(cells, cells);
    for (cv::Vec3b& cell : gain) {
        cell = cv::Vec3b::all(cv::saturate_cast<uchar>(100 * std::exp(random.normal(strength))));
    }
    cv::resize(gain, gain, image.size(), 0, 0, cv::INTER_LINEAR);
    cv::multiply(image, gain, image, 0.01);
}

void soften(cv::Mat& image, Random& random) {
    const float draw = random.uniform();
    if (draw < 0.4F) {
        cv::GaussianBlur(image, image, {}, random.logUniform(0.45F, 1.3F));
    } else if (draw < 0.5F) {
        // A shaking hand.
        cv::Mat1f streak(7, 7, 0.F);
        const float angle = random.angle();
        const float reach = random.uniform(1, 2.6F);
        for (int i = -4; i <= 4; ++i) {
            const float along = reach * static_cast<float>(i) / 4;
            streak(3 + cvRound(along * std::sin(angle)), 3 + cvRound(along * std::cos(angle))) += 1.F / 9;
        }
        cv::filter2D(image, image, -1, streak);
    } else if (draw < 0.68F) {
        // A phone's noise reduction, which also takes the renderer's grain away.
        cv::medianBlur(image, image, 3);
    } else if (draw < 0.82F) {
        // A distant row, enlarged by the second look.
        const cv::Size size = image.size();
        const double shrink = random.uniform(0.35F, 0.8F);
        cv::Mat small;
        cv::resize(image, small, {cvRound(size.width * shrink), cvRound(size.height * shrink)}, 0, 0, cv::INTER_AREA);
        cv::resize(decodePhoto(encodePhoto(small, ".jpg", random.integer(60, 95)), "a crop"), image, size);
    }
}

/// Smooth noise of about unit size with features `across` by `along` pixels.
cv::Mat1f smoothNoise(cv::Size size, float across, float along, Random& random) {
    cv::Mat1f coarse(2 + cvRound(static_cast<float>(size.height) / along),
                     2 + cvRound(static_cast<float>(size.width) / across));
    cv::RNG(random.next()).fill(coarse, cv::RNG::NORMAL, 0, 1);
    cv::resize(coarse, coarse, size, 0, 0, cv::INTER_CUBIC);
    return coarse;
}

/// Threads that cross and waver, as bricks, twill or ribs, from about -1 to 1.
cv::Mat1f weavePattern(cv::Size size, Random& random) {
    constexpr float turn = 2 * std::numbers::pi_v<float>;
    const float period = random.logUniform(3, 22);
    const float crossPeriod = period * random.logUniform(0.5F, 3.5F);
    const float angle = random.angle();
    const cv::Vec2f way(std::cos(angle), std::sin(angle));
    const float ribs = random.chance(0.5F) ? random.uniform() : 0;
    const float twill = random.chance(0.5F) ? 0.5F : random.within(0.5F);
    const float relief = random.within(0.6F);
    const float edge = random.logUniform(0.7F, 3);
    const cv::Mat1f waver = smoothNoise(size, 3 * period, 3 * period, random) * random.uniform(0.03F, 0.25F);
    const cv::Mat1f fibres =
        smoothNoise(size, period * random.uniform(0.4F, 1), period * random.uniform(0.4F, 1), random) *
        random.uniform(0.1F, 0.5F);
    cv::Mat1f pattern(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const cv::Vec2f at(static_cast<float>(x), static_cast<float>(y));
            const float u = at.dot(way) / period + waver(y, x);
            const float v = at.dot({-way[1], way[0]}) / crossPeriod + twill * std::floor(u) +
                            waver(x % size.height, y % size.width);
            const float round = std::sin(turn / 2 * (u - std::floor(u)));
            const float value = edge * (round * std::lerp(0.6F + 0.6F * std::sin(turn * v), 1.F, ribs) - 0.45F +
                                        relief * (u - std::floor(u) - 0.5F));
            pattern(y, x) = std::clamp(2 * value, -1.F, 1.F) + fibres(y, x);
        }
    }
    return pattern;
}

} // namespace

void overlayWeave(cv::Mat& crop, const model::Targets& targets, Random& random) {
    cv::Mat1f strength(crop.size(), random.logUniform(0.06F, 0.4F));
    for (const model::Target& target : targets) {
        const double reach = std::max({4.5 * target.width, target.w, target.h});
        cv::circle(strength, cv::Point2d(target.centre.x, target.centre.y), cvRound(reach), cv::Scalar(0), cv::FILLED);
    }
    cv::blur(strength, strength, {9, 9});
    cv::Mat1f pattern = weavePattern(crop.size(), random);
    cv::GaussianBlur(pattern, pattern, {}, random.logUniform(0.5F, 2));
    cv::Mat gain;
    cv::cvtColor(cv::Mat1f(1 + pattern.mul(strength)), gain, cv::COLOR_GRAY2BGR);
    cv::multiply(crop, gain, crop, 1, CV_8U);
}

cv::Mat degrade(const cv::Mat& crop, Random& random) {
    cv::Mat image = crop.clone();
    if (random.chance(0.4F)) {
        lightUnevenly(image, random);
    }
    soften(image, random);
    changeColour(image, random);
    if (random.chance(0.25F)) {
        cv::Mat grain(image.size(), CV_8SC3);
        const int reach = random.integer(2, 12);
        cv::RNG(random.next()).fill(grain, cv::RNG::UNIFORM, -reach, reach + 1);
        cv::add(image, grain, image, cv::noArray(), CV_8U);
    }
    if (random.chance(0.35F)) {
        cv::Mat blurred;
        cv::GaussianBlur(image, blurred, {}, random.uniform(0.8F, 2.5F));
        const double amount = random.uniform(0.3F, 1.3F);
        cv::addWeighted(image, 1 + amount, blurred, -amount, 0, image);
    }
    return random.chance(0.3F) ? decodePhoto(encodePhoto(image, ".jpg", random.integer(30, 92)), "a crop") : image;
}

} // namespace chainlook
