#include "tests/support/support.h"

#include "dataset/geometry/random.h"
#include "dataset/photos/photo.h"

#include <opencv2/imgproc.hpp>

namespace chainlook::test {

fs::path sourceFolder() {
    return SOURCE_FOLDER;
}

fs::path realPhotos() {
    return sourceFolder().parent_path() / "shared/data";
}

cv::Mat picture(uint64_t seed, cv::Size size) {
    Random random(seed);
    const auto colour = [&] {
        return cv::Scalar(random.integer(0, 255), random.integer(0, 255), random.integer(0, 255));
    };
    const auto place = [&] { return cv::Point{random.integer(0, size.width), random.integer(0, size.height)}; };
    cv::Mat image(size, CV_8UC3, colour());
    for (int i = 0; i < 40; ++i) {
        cv::line(image, place(), place(), colour(), std::max(1, size.width / random.integer(10, 50)), cv::LINE_AA);
    }
    return image;
}

std::string exifBlock(int orientation) {
    using namespace std::string_literals;
    return "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + static_cast<char>(orientation) +
           "\0\0\0\0\0\0GPS SECRET"s;
}

std::string jpegWithExif(const cv::Mat& stored, int orientation) {
    const std::string payload = std::string("Exif\0\0", 6) + exifBlock(orientation);
    return encodePhoto(stored, ".jpg")
        .insert(2, std::string{'\xFF', '\xE1', 0, static_cast<char>(payload.size() + 2)} + payload);
}

Chain row(Point from, Point step, int count) {
    Chain chain(count);
    for (int i = 0; i < count; ++i) {
        chain[i] = {.centre = from + step * i, .w = 8, .h = 8};
    }
    return chain;
}

double largestDifference(const Marks& a, const Marks& b) {
    double largest = a.size() == b.size() ? 0 : std::numeric_limits<double>::infinity();
    for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
        largest = std::max(
            {largest, distance(a[i].centre, b[i].centre), std::abs(a[i].w - b[i].w), std::abs(a[i].h - b[i].h)});
    }
    return largest;
}

std::string errorOf(const std::function<void()>& work) {
    try {
        work();
        return "no error";
    } catch (const std::exception& error) {
        return error.what();
    }
}

} // namespace chainlook::test
