#include "dataset/photos/decoders.h"

#include "dataset/photos/jpeg_layout.h"

#include <libheif/heif.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <turbojpeg.h>

#include <bit>
#include <format>
#include <memory>
#include <mutex>

namespace chainlook {
namespace {

const uint8_t* unsignedData(std::string_view bytes) {
    return reinterpret_cast<const uint8_t*>(bytes.data());
}

constexpr const char* damaged = "the photo is cut off or damaged";

void checkSize(int64_t width, int64_t height) {
    if (width * height > maxPhotoPixels) {
        throw std::runtime_error(std::format("{} × {} pixels is more than the limit of {} megapixels", width, height,
                                             maxPhotoPixels / 1'000'000));
    }
}

/// The orientation tag of an EXIF block, which is laid out as a TIFF file; 1 if it has none.
int exifOrientation(std::string_view exif) {
    if (exif.starts_with("Exif")) {
        exif.remove_prefix(std::min<size_t>(6, exif.size()));
    }
    const auto number = [&](size_t at, size_t length) {
        size_t value = 0;
        for (size_t i = 0; i < length && at + length <= exif.size(); ++i) {
            value = value << 8U | unsignedData(exif)[at + (exif[0] == 'M' ? i : length - 1 - i)];
        }
        return value;
    };
    const size_t directory = number(4, 4);
    for (size_t i = 0; i < number(directory, 2); ++i) {
        if (const size_t entry = directory + 2 + 12 * i; number(entry, 2) == 0x112) {
            return static_cast<int>(number(entry + 8, 2));
        }
    }
    return 1;
}

/// `size` is that of the whole photo as stored, of which `pixels` may be a smaller version.
Preview upright(cv::Mat pixels, cv::Size size, std::string_view exif) {
    const int tag = exifOrientation(exif);
    const int orientation = tag >= 1 && tag <= 8 ? tag : 1;
    if (orientation >= 5) {
        pixels = pixels.t();
        std::swap(size.width, size.height);
    }
    constexpr std::array flipCodes{1, -1, 0}; // Left to right, both ways, top to bottom.
    if (const int flip = (orientation - 1) % 4; flip > 0) {
        cv::flip(pixels, pixels, flipCodes.at(flip - 1));
    }
    return {pixels, size, orientation};
}

cv::Mat toOpaqueBgr(cv::Mat pixels) {
    if (pixels.depth() != CV_8U) {
        pixels.convertTo(pixels, CV_8U, pixels.depth() == CV_16U ? 1.0 / 257 : 255);
    }
    if (pixels.channels() == 3) {
        return pixels;
    }
    std::vector<cv::Mat> planes;
    cv::split(pixels, planes);
    if (planes.size() % 2 == 0) {
        const cv::Mat alpha = planes.back();
        planes.pop_back();
        for (cv::Mat& plane : planes) {
            plane = plane.mul(alpha, 1.0 / 255) + ~alpha;
        }
    }
    planes.resize(3, cv::Mat(planes.front()));
    cv::merge(planes, pixels);
    return pixels;
}

/// OpenCV tells a photo's size only by asking for its memory, which is early enough to refuse it.
class LimitedAllocator : public cv::MatAllocator {
public:
    cv::UMatData* allocate(int dims, const int* sizes, int type, void* data, size_t* step, cv::AccessFlag flags,
                           cv::UMatUsageFlags usage) const override {
        if (dims == 2 && sizes[0] > 1) {
            checkSize(sizes[1], sizes[0]);
        }
        return cv::Mat::getStdAllocator()->allocate(dims, sizes, type, data, step, flags, usage);
    }
    bool allocate(cv::UMatData* data, cv::AccessFlag flags, cv::UMatUsageFlags usage) const override {
        return cv::Mat::getStdAllocator()->allocate(data, flags, usage);
    }
    void deallocate(cv::UMatData* data) const override { cv::Mat::getStdAllocator()->deallocate(data); }
};

/// OpenCV would turn the pixels upright itself, but not while keeping transparency.
Preview decodeWithOpenCv(std::string_view bytes) {
    static std::once_flag limited;
    std::call_once(limited, [] {
        static LimitedAllocator allocator;
        cv::Mat::setDefaultAllocator(&allocator);
    });
    std::vector<int> kinds;
    std::vector<std::vector<uchar>> blocks;
    const cv::Mat pixels = cv::imdecodeWithMetadata(
        cv::_InputArray(unsignedData(bytes), static_cast<int>(bytes.size())), kinds, blocks, cv::IMREAD_UNCHANGED);
    if (pixels.empty()) {
        throw std::runtime_error(damaged);
    }

    const auto exif = static_cast<size_t>(std::ranges::find(kinds, cv::IMAGE_METADATA_EXIF) - kinds.begin());
    return upright(toOpaqueBgr(pixels), pixels.size(),
                   exif < blocks.size() ? std::string(blocks[exif].begin(), blocks[exif].end()) : "");
}

/// Not through OpenCV, which fills in what a damaged file lacks and does not say so.
Preview decodeJpeg(std::string_view bytes, int side) {
    const JpegLayout layout(bytes);
    const std::unique_ptr<void, decltype(&tj3Destroy)> reader(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    const auto check = [&](int status) {
        // Other warnings, such as of stray bytes between segments, leave the picture whole.
        const std::string message = lowerCase(tj3GetErrorStr(reader.get()));
        const auto says = [&](const char* words) { return message.find(words) != std::string::npos; };
        if (layout.picture.empty() || (status != 0 && (tj3GetErrorCode(reader.get()) == TJERR_FATAL ||
                                                       says("premature") || says("bad ") || says("instead of")))) {
            throw std::runtime_error(damaged);
        }
    };
    check(tj3DecompressHeader(reader.get(), unsignedData(bytes), bytes.size()));
    const cv::Size size(tj3Get(reader.get(), TJPARAM_JPEGWIDTH), tj3Get(reader.get(), TJPARAM_JPEGHEIGHT));
    checkSize(size.width, size.height);
    const auto shrink = static_cast<int>(
        std::bit_floor(static_cast<unsigned>(std::clamp(std::max(size.width, size.height) / side, 1, 8))));
    tj3SetScalingFactor(reader.get(), {1, shrink});
    const int space = tj3Get(reader.get(), TJPARAM_COLORSPACE);
    const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
    cv::Mat pixels((size.height + shrink - 1) / shrink, (size.width + shrink - 1) / shrink, inks ? CV_8UC4 : CV_8UC3);
    check(tj3Decompress8(reader.get(), unsignedData(bytes), bytes.size(), pixels.data, 0, inks ? TJPF_CMYK : TJPF_BGR));
    if (inks) {
        // Inks are stored inverted, so each is its colour before the black is laid on.
        std::vector<cv::Mat> ink;
        cv::split(pixels, ink);
        cv::merge(std::vector<cv::Mat>{ink[2].mul(ink[3], 1.0 / 255), ink[1].mul(ink[3], 1.0 / 255),
                                       ink[0].mul(ink[3], 1.0 / 255)},
                  pixels);
    }
    const auto exif = std::ranges::find_if(layout.segments, [](std::string_view segment) {
        return segment.starts_with("\xFF\xE1") && segment.find("Exif") == 4;
    });
    return upright(pixels, size, exif == layout.segments.end() ? "" : exif->substr(4));
}

/// libheif applies the file's turns and mirrors itself.
cv::Mat decodeHeif(std::string_view bytes) {
    const auto check = [](heif_error error) {
        if (error.code != heif_error_Ok) {
            throw std::runtime_error(std::string("the HEIC photo cannot be decoded: ") + error.message);
        }
    };
    const std::unique_ptr<heif_context, decltype(&heif_context_free)> context(heif_context_alloc(), heif_context_free);
    check(heif_context_read_from_memory_without_copy(context.get(), bytes.data(), bytes.size(), nullptr));
    heif_image_handle* handle = nullptr;
    check(heif_context_get_primary_image_handle(context.get(), &handle));
    const std::unique_ptr<heif_image_handle, decltype(&heif_image_handle_release)> handleOwner(
        handle, heif_image_handle_release);
    checkSize(heif_image_handle_get_width(handle), heif_image_handle_get_height(handle));
    heif_image* image = nullptr;
    check(heif_decode_image(handle, &image, heif_colorspace_RGB, heif_chroma_interleaved_RGBA, nullptr));
    const std::unique_ptr<heif_image, decltype(&heif_image_release)> imageOwner(image, heif_image_release);
    int stride = 0;
    uint8_t* plane = heif_image_get_plane(image, heif_channel_interleaved, &stride);
    const cv::Mat rgba(heif_image_get_height(image, heif_channel_interleaved),
                       heif_image_get_width(image, heif_channel_interleaved), CV_8UC4, plane, stride);
    cv::Mat pixels;
    cv::cvtColor(rgba, pixels,
                 heif_image_handle_has_alpha_channel(handle) != 0 ? cv::COLOR_RGBA2BGRA : cv::COLOR_RGBA2BGR);
    return pixels;
}

} // namespace

std::string_view extensionByContent(std::string_view bytes) {
    using namespace std::string_view_literals;
    const auto has = [&](size_t at, std::string_view text) {
        return bytes.size() > at && bytes.substr(at).starts_with(text);
    };
    if (has(0, "\xFF\xD8\xFF")) {
        return ".jpg";
    }
    if (has(0, "\x89PNG")) {
        return ".png";
    }
    if (has(0, "II*") || has(0, "MM\0*"sv) || has(0, "II+") || has(0, "MM\0+"sv)) {
        return ".tif";
    }
    if (has(0, "RIFF") && has(8, "WEBP")) {
        return ".webp";
    }
    if (has(4, "ftyp")) {
        return ".heic";
    }
    return has(0, "BM") && has(6, "\0\0\0\0"sv) ? ".bmp" : "";
}

Preview decodeByContent(std::string_view bytes, int side) {
    const std::string_view format = extensionByContent(bytes);
    if (format.empty()) {
        throw std::runtime_error("not a JPEG, PNG, TIFF, WebP, HEIC or BMP photo");
    }
    if (format == ".jpg") {
        return decodeJpeg(bytes, side);
    }
    if (format != ".heic") {
        return decodeWithOpenCv(bytes);
    }
    const cv::Mat pixels = toOpaqueBgr(decodeHeif(bytes));
    return {pixels, pixels.size()};
}

} // namespace chainlook
