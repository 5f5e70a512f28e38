#include "training/engine/photo_sampler.h"

#include "dataset/photos/photo.h"

#include <opencv2/imgproc.hpp>

#include <numeric>

namespace chainlook {

namespace {

constexpr int exemplarCount = 3;

size_t photoAt(int64_t place, int64_t photos, uint64_t seed) {
    std::vector<size_t> order(photos);
    std::iota(order.begin(), order.end(), 0);
    Random random(~seed, place / photos);
    for (size_t i = 1; i < order.size(); ++i) {
        std::swap(order[i], order[random.next() % (i + 1)]);
    }
    return order[place % photos];
}

model::Targets targetsOf(const Chains& chains, cv::Size from, cv::Size to, bool mirrored) {
    const Point scale{static_cast<double>(to.width) / from.width, static_cast<double>(to.height) / from.height};
    model::Targets targets;
    for (const Chain& chain : chains) {
        for (const Mark& mark : chain) {
            targets.push_back(
                {.centre = {(mirrored ? from.width - mark.centre.x : mark.centre.x) * scale.x, mark.centre.y * scale.y},
                 .w = mark.w * scale.x,
                 .h = mark.h * scale.y,
                 .next = &mark == &chain.back() ? -1 : static_cast<int>(targets.size()) + 1});
        }
    }
    return targets;
}

} // namespace

PhotoSampler::PhotoSampler(Examples photos, double lookSide, double exemplarChance)
    : m_photos(std::move(photos)), m_lookSide(lookSide), m_exemplarChance(exemplarChance) {
    if (m_photos.empty()) {
        throw std::runtime_error("There are no labelled photos to train on.");
    }
}

Batch PhotoSampler::batch(int size, uint64_t seed, int64_t number) {
    Random random(seed, number);
    Batch batch;
    std::vector<cv::Mat> pictures;
    for (int i = 0; i < size; ++i) {
        const Example& example = m_photos[photoAt(number * size + i, std::ssize(m_photos), seed)];
        const cv::Mat photo = loadPhoto(example.file);
        const double scale =
            model::paperScale(photo.cols, photo.rows, m_lookSide * random.integer(15, 25) / 25, m_lookSide);
        cv::Mat& picture = pictures.emplace_back();
        cv::resize(photo, picture, {std::max(cvRound(photo.cols * scale), 1), std::max(cvRound(photo.rows * scale), 1)},
                   0, 0, scale < 1 ? cv::INTER_AREA : cv::INTER_LINEAR);
        const bool mirrored = random.chance(0.5F);
        if (mirrored) {
            cv::flip(picture, picture, 1);
        }
        batch.targets.push_back(targetsOf(example.chains, photo.size(), picture.size(), mirrored));
        batch.exemplars.push_back(
            drawExemplars(batch.targets.back(), random.uniform() < m_exemplarChance ? exemplarCount : 0, random));
        batch.filled.push_back({picture.cols, picture.rows});
        batch.size = {std::max<int64_t>(batch.size.columns, picture.cols),
                      std::max<int64_t>(batch.size.rows, picture.rows)};
    }
    for (const cv::Mat& picture : pictures) {
        cv::Mat padded;
        cv::copyMakeBorder(picture, padded, 0, static_cast<int>(batch.size.rows) - picture.rows, 0,
                           static_cast<int>(batch.size.columns) - picture.cols, cv::BORDER_CONSTANT);
        batch.pixels.insert(batch.pixels.end(), padded.datastart, padded.dataend);
    }
    return batch;
}

} // namespace chainlook
