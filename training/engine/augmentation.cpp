#include "training/engine/augmentation.h"

#include "dataset/photos/photo.h"

#include <opencv2/imgproc.hpp>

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

} // namespace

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
