#include "dataset/photos/clean_copy.h"
#include "dataset/photos/likeness.h"
#include "dataset/photos/photo.h"
#include "dataset/photos/view.h"
#include "tests/support/support.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

using namespace chainlook;
using test::picture;

namespace {

double meanDifference(const cv::Mat& a, const cv::Mat& b) {
    return a.size() == b.size() ? cv::norm(a, b, cv::NORM_L1) / (3.0 * a.size().area()) : 1e9;
}

cv::Mat flipped(const cv::Mat& image, int code) {
    cv::Mat result;
    cv::flip(image, result, code);
    return result;
}

cv::Mat turned(const cv::Mat& image, int code) {
    cv::Mat result;
    cv::rotate(image, result, code);
    return result;
}

/// What a camera stores for `upright` with each EXIF orientation.
cv::Mat asStored(const cv::Mat& upright, int orientation) {
    const cv::Mat left = turned(upright, cv::ROTATE_90_COUNTERCLOCKWISE);
    const cv::Mat right = turned(upright, cv::ROTATE_90_CLOCKWISE);
    return std::array{upright,
                      flipped(upright, 1),
                      flipped(upright, -1),
                      flipped(upright, 0),
                      flipped(right, 1),
                      left,
                      flipped(left, 1),
                      right}
        .at(orientation - 1);
}

bool areCopies(const cv::Mat& a, const cv::Mat& b) {
    const Likeness first(fitWithin(a, 224));
    const Likeness second(fitWithin(decodePhoto(encodePhoto(b, ".jpg", 60), "copy"), 224));
    return first.isCopyOf(second, first.resemblance(second).pose);
}

} // namespace

class PhotosTest : public QObject {
    Q_OBJECT

private slots:
    void undoesAllEightOrientations() {
        const cv::Mat upright = picture(1);
        for (int orientation = 1; orientation <= 8; ++orientation) {
            const cv::Mat stored = asStored(upright, orientation);
            const std::string jpeg = test::jpegWithExif(stored, orientation);
            QVERIFY(meanDifference(decodePhoto(jpeg, "a.jpg"), upright) < 8);
            const Preview small = decodePreview(jpeg, "a.jpg", 80);
            QCOMPARE(small.size, upright.size());
            QVERIFY(meanDifference(small.pixels, fitWithin(upright, 80)) < 12);

            const std::string exif = test::exifBlock(orientation);
            for (const char* extension : {".png", ".webp"}) {
                std::vector<uchar> bytes;
                cv::imencodeWithMetadata(extension, stored, {cv::IMAGE_METADATA_EXIF},
                                         std::vector<std::vector<uchar>>{{exif.begin(), exif.end()}}, bytes);
                QCOMPARE(meanDifference(decodePhoto(std::string(bytes.begin(), bytes.end()), "a"), upright), 0);
            }
        }
    }

    void scalesSixteenBitsAndFlattensTransparency() {
        const auto pixel = [](const cv::Mat& image, const char* extension) {
            return decodePhoto(encodePhoto(image, extension), "a").at<cv::Vec3b>(1, 1);
        };
        for (const char* extension : {".png", ".tif"}) {
            QCOMPARE(pixel(cv::Mat(4, 4, CV_16UC3, cv::Scalar(0, 257 * 100, 65535)), extension),
                     cv::Vec3b(0, 100, 255));
            QCOMPARE(pixel(cv::Mat(4, 4, CV_16UC1, cv::Scalar(257 * 30)), extension), cv::Vec3b(30, 30, 30));
            QCOMPARE(pixel(cv::Mat(4, 4, CV_8UC4, cv::Scalar(0, 0, 0, 0)), extension), cv::Vec3b(255, 255, 255));
        }
        QCOMPARE(pixel(cv::Mat(4, 4, CV_8UC4, cv::Scalar(0, 255, 0, 51)), ".png"), cv::Vec3b(204, 255, 204));
    }

    /// Each fixture is 48 × 32 when upright, red on the left and blue on the right.
    void readsWhatOtherProgramsWrite() {
        for (const char* name : {"cmyk.jpg", "cmyk.tif", "palette.png", "turned.tif", "phone_heic_named.jpg"}) {
            const cv::Mat photo = loadPhoto(test::sourceFolder() / "tests/fixtures" / name);
            cv::Mat expected(32, 48, CV_8UC3, cv::Scalar(255, 0, 0));
            expected.colRange(0, 24) = cv::Scalar(0, 0, 255);
            QVERIFY2(meanDifference(photo, expected) < 10, name);
        }
    }

    void refusesCutOffAndForeignFiles() {
        for (const char* extension : {".jpg", ".png", ".webp", ".tif", ".bmp"}) {
            const std::string whole = encodePhoto(picture(2), extension);
            for (const size_t kept : {size_t{20}, whole.size() / 2, whole.size() * 9 / 10}) {
                VERIFY_HOLDS(test::errorOf([&] { decodePhoto(whole.substr(0, kept), "tray.x"); }), "tray.x: ");
            }
        }
        const std::string jpeg = encodePhoto(picture(2), ".jpg");
        for (const std::string& tail : {std::string("\xFF\xD9"), std::string(jpeg.size(), '\0')}) {
            VERIFY_HOLDS(test::errorOf([&] { decodePhoto(jpeg.substr(0, jpeg.size() / 2) + tail, "a.jpg"); }),
                         "cut off or damaged");
        }
        const std::string withStrayBytes = std::string(jpeg).insert(jpeg.find("\xFF\xDB"), "xx") + "and a video";
        QCOMPARE(meanDifference(decodePhoto(withStrayBytes, "a.jpg"), decodePhoto(jpeg, "a.jpg")), 0);
        VERIFY_HOLDS(test::errorOf([] { decodePhoto("", "a.jpg"); }), "a.jpg: the file is empty");
        VERIFY_HOLDS(test::errorOf([] { decodePhoto("just words", "a.jpg"); }), "a.jpg: not a JPEG");
    }

    void explainsTheLimitOfPixels() {
        std::string jpeg = encodePhoto(picture(2), ".jpg");
        jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "NNNN");
        VERIFY_HOLDS(test::errorOf([&] { decodePhoto(jpeg, "huge.jpg"); }),
                     "20046 × 20046 pixels is more than the limit");
    }

    void cleanCopiesAreUprightAndHoldNoMetadata() {
        const cv::Mat upright = picture(3);
        QCOMPARE(cleanCopy(test::jpegWithExif(upright, 1) + "GPS SECRET", "a.jpg"), encodePhoto(upright, ".jpg"));
        const std::string copy = cleanCopy(test::jpegWithExif(asStored(upright, 6), 6), "a.jpg");
        QCOMPARE(copy.find("GPS SECRET"), std::string::npos);
        QVERIFY(meanDifference(decodePhoto(copy, "a.jpg"), upright) < 8);
    }

    void viewsShowEachPointWhereTheyMapIt() {
        cv::Mat photo(800, 800, CV_8UC3, cv::Scalar::all(0));
        photo({404, 304, 16, 16}) = cv::Scalar::all(255);
        PhotoPyramid pyramid(photo);
        for (const double scale : {0.2, 0.7, 1.5}) {
            const View view{.centre = {400, 320},
                            .angle = 0.7,
                            .scale = scale,
                            .stretch = 0.8,
                            .mirrored = scale < 1,
                            .size = {80, 64}};
            const cv::Mat3b cut = pyramid.cut(view);
            Point sum;
            for (int i = 0; i < cut.size().area(); ++i) {
                sum = sum +
                      (Point{0.5, 0.5} + Point{1, 0} * (i % cut.cols) + Point{0, 1} * std::floor(1.0 * i / cut.cols)) *
                          cut(i)[0];
            }
            const Point centre = sum * (1 / cv::sum(cut)[0]);
            QVERIFY(distance(centre, view.toView(Point{412, 312})) < 0.1);
            QVERIFY(distance(view.toPhoto(centre), {412, 312}) < 0.6);
        }
    }

    void knowsACopy() {
        const cv::Mat photo = picture(4, {800, 600});
        for (int orientation = 1; orientation <= 8; ++orientation) {
            QVERIFY(areCopies(photo, asStored(photo, orientation)));
        }
        cv::Mat stretched;
        cv::resize(photo, stretched, {300, 300}, 0, 0, cv::INTER_AREA);
        QVERIFY(areCopies(photo, stretched));
        QVERIFY(areCopies(photo, photo * 0.7));
        QVERIFY(areCopies(photo, photo({60, 10, 720, 550})));
        QVERIFY(areCopies(
            photo, PhotoPyramid(photo).cut({.centre = {400, 300}, .angle = 0.12, .scale = 1.1, .size = photo.size()})));
        cv::Mat withBlackCorners;
        cv::warpAffine(photo, withBlackCorners, cv::Matx23d(0.99, 0.14, -38, -0.14, 0.99, 59), photo.size());
        QVERIFY(areCopies(photo, withBlackCorners));
    }

    void otherThingsOnOneBackgroundAreNoCopy() {
        cv::Mat first = picture(5, {800, 600});
        cv::Mat second = first.clone();
        picture(6, {300, 200}).copyTo(first({250, 200, 300, 200}));
        picture(7, {300, 200}).copyTo(second({250, 200, 300, 200}));
        QVERIFY(!areCopies(first, second));
    }
};

QTEST_APPLESS_MAIN(PhotosTest)
#include "photos_test.moc"
