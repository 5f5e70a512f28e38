#pragma once

#include "dataset/files/files.h"
#include "dataset/geometry/mark.h"

#include <opencv2/core.hpp>

#include <QTemporaryDir>
#include <QTest>

#include <functional>

/// Skips the test where the real photos, which are no part of the project, are absent.
#define NEED_REAL_PHOTOS()                                                                                             \
    if (!chainlook::fs::exists(chainlook::test::realPhotos()))                                                         \
    QSKIP("the real photos are not in ../shared/data")

/// Checks that `text` holds `part`, and shows the text if it does not.
#define VERIFY_HOLDS(text, part)                                                                                       \
    do {                                                                                                               \
        const std::string checkedText(text);                                                                           \
        QVERIFY2(checkedText.find(part) != std::string::npos, checkedText.c_str());                                    \
    } while (false)

namespace chainlook::test {

class Scratch {
public:
    fs::path operator/(const fs::path& name) const { return m_folder.path().toStdString() / name; }

private:
    QTemporaryDir m_folder;
};

fs::path sourceFolder();
fs::path realPhotos();

/// A picture of coloured shapes, another for each seed.
cv::Mat picture(uint64_t seed, cv::Size size = {320, 240});
/// The TIFF-like block that EXIF is, with an orientation and the text "GPS SECRET".
std::string exifBlock(int orientation);
std::string jpegWithExif(const cv::Mat& stored, int orientation);

/// `count` plain boxes of 8 pixels, `step` apart.
Chain row(Point from, Point step, int count);
/// The largest difference in place or size between marks in the same order; infinite if their numbers differ.
double largestDifference(const Marks& a, const Marks& b);

/// What `work` throws, or "no error".
std::string errorOf(const std::function<void()>& work);

} // namespace chainlook::test
