// chainlook-camera SOURCE: for each line on standard input, the next frame of a camera or a video file, as a line of
// base64 JPEG. It is a program of its own so that the window need not load the video libraries, nor hang with a driver.

#include <QByteArray>
#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/videoio.hpp>

#include <filesystem>
#include <iostream>

namespace {

cv::VideoCapture openSource(const std::filesystem::path& source) {
    // Only what is on this computer: the library would also open addresses.
    const bool isFile = std::filesystem::is_regular_file(source);
    cv::VideoCapture capture;
    if (!std::filesystem::exists(source) ||
        !capture.open(std::filesystem::absolute(source).string(), isFile ? cv::CAP_FFMPEG : cv::CAP_V4L2)) {
        throw std::runtime_error(source.string() + " gives no picture. Another program may be using it.");
    }
    if (!isFile) {
        // The driver takes the largest size that it has.
        capture.set(cv::CAP_PROP_FOURCC, cv::VideoWriter::fourcc('M', 'J', 'P', 'G'));
        capture.set(cv::CAP_PROP_FRAME_WIDTH, 8192);
        capture.set(cv::CAP_PROP_FRAME_HEIGHT, 8192);
        capture.set(cv::CAP_PROP_BUFFERSIZE, 1);
    }
    return capture;
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2) {
        throw std::invalid_argument("Usage: chainlook-camera SOURCE");
    }
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
    cv::VideoCapture capture = openSource(argv[1]);
    cv::Mat frame;
    std::vector<uchar> jpeg;
    for (std::string line; std::getline(std::cin, line);) {
        // A video starts again at its end.
        if (!capture.read(frame) && !(capture.set(cv::CAP_PROP_POS_FRAMES, 0) && capture.read(frame))) {
            throw std::runtime_error("The camera stopped.");
        }
        cv::imencode(".jpg", frame, jpeg, {cv::IMWRITE_JPEG_QUALITY, 95});
        std::cout << QByteArray(reinterpret_cast<const char*>(jpeg.data()), std::ssize(jpeg)).toBase64().constData()
                  << '\n'
                  << std::flush;
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
