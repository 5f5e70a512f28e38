#include "dataset/render/camera.h"

#include <opencv2/imgproc.hpp>

namespace chainlook::render {

Camera Camera::random(const Vec& target, float distance, cv::Size size, Random& random) {
    // Rows run along y. Seen steeply along the row, rings hide each other, and nobody would count from there.
    const float along = std::clamp(random.normal(18), -42.F, 42.F) * degree;
    const float across = std::clamp(random.normal(26), -58.F, 58.F) * degree;
    const Vec back = unit({std::tan(across), std::tan(along), 1});
    const Vec right = unit(onCircle(random.angle()).cross(back));
    return {.eye = target + back * distance, .forward = -back, .right = right, .down = right.cross(back), .size = size};
}

Vec Camera::ray(float x, float y) const {
    return unit(forward * focal + right * (x - static_cast<float>(size.width) / 2) +
                down * (y - static_cast<float>(size.height) / 2));
}

Point Camera::project(const Vec& point) const {
    const Vec offset = (point - eye) * pixelsPerMillimetre(point);
    return {offset.dot(right) + size.width / 2.0, offset.dot(down) + size.height / 2.0};
}

void Camera::fit(std::span<const Vec> points, float share) {
    focal = 1;
    double reach = 0;
    for (const Vec& point : points) {
        const Point p = project(point);
        reach = std::max({reach, std::abs(2 * p.x / size.width - 1), std::abs(2 * p.y / size.height - 1)});
    }
    focal = share / static_cast<float>(reach);
}

cv::Mat develop(const cv::Mat3f& linear, Random& random) {
    cv::Mat3f clipped;
    cv::min(linear, cv::Scalar::all(12), clipped);
    cv::Mat3f glare;
    cv::GaussianBlur(clipped, glare, {}, random.uniform(1.2F, 4));
    const float bloom = random.uniform(0.01F, 0.12F);
    cv::addWeighted(clipped, 1 - bloom, glare, bloom, 0, clipped);

    const auto mean = static_cast<float>(cv::mean(clipped)[1]);
    const float exposure = random.logUniform(0.7F, 1.6F) * std::pow(0.22F / (mean + 0.005F), 0.6F);
    const float warmth = random.normal(0.07F);
    const Colour gain = Colour(1 + warmth, 1, 1 - warmth) * exposure;
    const float gamma = random.uniform(0.42F, 0.66F);
    const float shoulder = random.uniform(0.2F, 1);
    cv::Mat3b image(linear.size());
    std::ranges::transform(std::span(clipped[0], clipped.total()), image[0], [&](const Colour& colour) {
        cv::Vec3b pixel;
        for (int c = 0; c < 3; ++c) {
            const float v = std::max(colour[c] * gain[c], 0.F);
            pixel[2 - c] = cv::saturate_cast<uchar>(255 * std::pow(v * 1.25F / (1 + shoulder * v), gamma));
        }
        return pixel;
    });
    return image;
}

} // namespace chainlook::render
