#include "dataset/photos/photo.h"

#include "dataset/photos/decoders.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <openssl/sha.h>

#include <array>
#include <format>
#include <fstream>
#include <functional>
#include <openssl/evp.h>

namespace chainlook {

Preview decodePreview(std::string_view bytes, const fs::path& source, int side) {
    if (bytes.empty()) {
        throw FileError(source, "the file is empty");
    }
    try {
        return decodeByContent(bytes, side);
    } catch (const cv::Exception&) {
        throw FileError(source, "the photo is damaged or too large to decode");
    } catch (const std::runtime_error& error) {
        throw FileError(source, error.what());
    }
}

cv::Mat decodePhoto(std::string_view bytes, const fs::path& source) {
    return decodePreview(bytes, source, std::numeric_limits<int>::max()).pixels;
}

cv::Mat loadPhoto(const fs::path& path) {
    return decodePhoto(readFile(path, maxPhotoBytes), path);
}

std::string encodePhoto(const cv::Mat& photo, const std::string& extension, int jpegQuality) {
    std::vector<uchar> bytes;
    cv::imencode(extension, photo, bytes,
                 extension == ".jpg" ? std::vector<int>{cv::IMWRITE_JPEG_QUALITY, jpegQuality} : std::vector<int>{});
    return {bytes.begin(), bytes.end()};
}

void savePhoto(const fs::path& path, const cv::Mat& photo) {
    writeFile(path, encodePhoto(photo, lowerCase(path.extension())), false);
}

cv::Mat loadPanorama(const fs::path& path) {
    cv::Mat panorama = cv::imread(path, cv::IMREAD_UNCHANGED);
    if (panorama.type() != CV_32FC3) {
        throw FileError(path, "not a Radiance HDR panorama");
    }
    return panorama;
}

cv::Mat fitWithin(const cv::Mat& photo, int side) {
    const double scale = static_cast<double>(side) / std::max(photo.cols, photo.rows);
    if (scale >= 1) {
        return photo;
    }
    cv::Mat small;
    cv::resize(photo, small, {std::max(1, cvRound(photo.cols * scale)), std::max(1, cvRound(photo.rows * scale))}, 0, 0,
               cv::INTER_AREA);
    return small;
}

namespace {

/// `next` gives the bytes piece by piece, and then nothing.
std::string sha256(const std::function<std::string_view()>& next) {
    const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    EVP_DigestInit_ex(context.get(), EVP_sha256(), nullptr);
    for (std::string_view piece = next(); !piece.empty(); piece = next()) {
        EVP_DigestUpdate(context.get(), piece.data(), piece.size());
    }
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    EVP_DigestFinal_ex(context.get(), digest.data(), nullptr);
    std::string text;
    for (const unsigned char byte : digest) {
        text += std::format("{:02x}", byte);
    }
    return text;
}

} // namespace

std::string contentHash(std::string_view bytes) {
    return sha256([&] { return std::exchange(bytes, {}); });
}

std::string fileHash(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    std::string piece(megabyte, 0);
    std::string hash =
        sha256([&] { return std::string_view(piece.data(), file.read(piece.data(), megabyte).gcount()); });
    if (!file.eof()) {
        throw FileError(path, "it cannot be read");
    }
    return hash;
}

} // namespace chainlook
