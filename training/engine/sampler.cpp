#include "training/engine/sampler.h"

#include "dataset/geometry/rings.h"
#include "dataset/photos/photo.h"
#include "training/engine/augmentation.h"
#include "training/engine/looks.h"

#include <opencv2/imgproc.hpp>

#include <numbers>

namespace chainlook {
namespace {

constexpr float negativeShare = 0.07F;
constexpr float rehearsalShare = 0.4F;
/// A whole photo holds many crops' worth.
constexpr size_t cropsAPhoto = 6;
constexpr int mostExemplars = 3;
constexpr int negativeTries = 4;

/// How much fine detail the middle of a crop has.
double busyness(const cv::Mat& crop) {
    cv::Mat edges;
    cv::Laplacian(crop(cv::Rect(crop.cols / 4, crop.rows / 4, crop.cols / 2, crop.rows / 2)), edges, CV_16S, 5);
    return cv::norm(edges, cv::NORM_L1);
}

Examples ringed(Examples examples) {
    for (Example& example : examples) {
        example.chains = withRings(std::move(example.chains));
    }
    return examples;
}

} // namespace

model::Targets targetsIn(const View& view, const Chains& chains) {
    model::Targets targets;
    for (const Chain& chain : chains) {
        bool linked = false;
        for (const Mark& inPhoto : chain) {
            const Mark mark = view.toView(inPhoto);
            const Ring ring = ringOf(mark);
            const auto add = [&](Point offset) {
                // A crest just outside still shows, and its ridge reaches in.
                if (!view.holds(mark.centre + offset, -0.3 * ring.width)) {
                    return false;
                }
                targets.push_back({.centre = mark.centre + offset,
                                   .w = std::max(mark.w, 1.0),
                                   .h = std::max(mark.h, 1.0),
                                   .width = ring.width,
                                   .angle = ring.angle,
                                   .partner = offset * -2});
                return true;
            };
            const bool added = add(ring.reach);
            if (ring.flat()) {
                add(ring.reach * -1);
            } else if (added && linked) {
                targets[targets.size() - 2].next = static_cast<int>(targets.size()) - 1;
            }
            linked = added && !ring.flat();
        }
    }
    return targets;
}

std::vector<model::Box> drawExemplars(const model::Targets& targets, int count, Random& random) {
    std::vector<model::Box> boxes;
    for (int i = 0; i < count && !targets.empty(); ++i) {
        const model::Target& t = random.pick(targets);
        boxes.push_back(model::boxAround(t.centre, t.w, t.h));
    }
    return boxes;
}

Sampler::Sampler(TrainingData data, model::Description model, double exemplarChance)
    : m_photos(ringed(std::move(data.photos))), m_negatives(std::move(data.negatives)),
      m_crops(ringed(std::move(data.crops))), m_rehearsal(std::move(data.rehearsal)), m_model(std::move(model)),
      m_exemplarChance(exemplarChance) {
    if (samplesAnEpoch() == 0) {
        throw std::runtime_error("There are no labelled photos to train on.");
    }
}

double Sampler::samplesAnEpoch() const {
    return static_cast<double>(cropsAPhoto * m_photos.size() + m_crops.size());
}

View Sampler::chooseView(const Example& example, cv::Size size, bool isCrop, Random& random) const {
    const Marks marks = flatten(example.chains);
    const Point middle{size.width / 2.0, size.height / 2.0};
    View view{.centre = {random.uniform() * 2 * middle.x, random.uniform() * 2 * middle.y},
              .angle = m_model.turnLooks ? random.angle() : random.normal(0.03F),
              .mirrored = random.chance(0.5F),
              .size = {side, side}};
    if (!m_model.turnLooks) {
        // Upright boxes stay exact under quarter turns.
        view.angle += (view.mirrored ? 2 : 0) * std::numbers::pi / 2 +
                      (random.chance(0.12F) ? random.sign() * std::numbers::pi / 2 : 0);
    }
    const Mark* anchor = marks.empty() ? nullptr : &random.pick(marks);
    const double closeScale = anchor != nullptr ? m_model.lookWidth / ringOf(*anchor).width : 0;
    bool close = anchor != nullptr && !ringOf(*anchor).flat();
    if (isCrop) {
        close = close && closeScale < 2.6 && random.chance(closeScale < 1.45 ? 0.88F : 0.2F);
        view.scale = random.logUniform(0.72F, marks.empty() ? 2.5F : 1.25F);
        view.centre = middle + Point{random.within(42), random.within(42)};
    } else {
        close = close && random.chance(closeScale < 1.5 ? 0.6F : 0.1F);
        view.scale = firstLookScale(size, m_model) * random.logUniform(0.8F, marks.empty() ? 2.5F : 1.4F);
    }
    // Rings come in many proportions.
    view.stretch = random.logUniform(0.85F, 1.15F);
    if (close) {
        view.stretch = random.logUniform(0.72F, 1.1F);
        view.scale = closeScale * random.logUniform(0.84F, 1.42F);
        if (m_model.turnLooks) {
            view.angle = ringOf(*anchor).angle + random.sign() * std::numbers::pi / 2 + random.normal(0.25F);
        }
    }
    if (!isCrop && anchor != nullptr && (close || random.chance(0.8F))) {
        // What lies around the marks is what gets mistaken for them.
        const double reach = close || random.chance(0.5F) ? 50 / view.scale : 45 * ringOf(*anchor).width;
        const Point centre = anchor->centre + Point{random.within(1), random.within(1)} * reach;
        view.centre = {std::clamp(centre.x, 0.0, 2 * middle.x), std::clamp(centre.y, 0.0, 2 * middle.y)};
    }
    return view;
}

void Sampler::addCrop(Batch& batch, const Example& example, PhotoPyramid& pixels, bool isCrop, Random& random) const {
    const View view = chooseView(example, pixels.size(), isCrop, random);
    model::Targets targets = targetsIn(view, example.chains);
    cv::Mat crop = pixels.cut(view);
    // Most of a photo with nothing to count is bare, and teaches little.
    for (int i = 1; i < negativeTries && !isCrop && example.chains.empty(); ++i) {
        crop = std::ranges::max(crop, pixels.cut(chooseView(example, pixels.size(), isCrop, random)), {}, busyness);
    }
    if (random.chance(targets.empty() ? 0.45F : 0.12F)) {
        overlayWeave(crop, targets, random);
    }
    crop = degrade(crop, random);
    batch.pixels.insert(batch.pixels.end(), crop.datastart, crop.dataend);
    batch.exemplars.push_back(
        drawExemplars(targets, random.uniform() < m_exemplarChance ? random.integer(1, mostExemplars) : 0, random));
    batch.targets.push_back(std::move(targets));
}

Batch Sampler::batch(int size, uint64_t seed, int64_t number) {
    Random random(seed, number);
    Batch batch{.size = {side, side}};
    for (int i = 0; i < size; ++i) {
        const bool negative = m_negatives.size() > 0 && random.chance(negativeShare);
        const bool rehearsed = !m_rehearsal.empty() && random.chance(rehearsalShare);
        if (!negative && (rehearsed || random.uniform() * samplesAnEpoch() < static_cast<double>(m_crops.size()))) {
            const Example& example = random.pick(rehearsed ? m_rehearsal : m_crops);
            PhotoPyramid pixels(loadPhoto(example.file));
            addCrop(batch, example, pixels, true, random);
        } else {
            const PhotoPool::Drawn drawn = (negative ? m_negatives : m_photos).draw(number, random);
            addCrop(batch, drawn.example, drawn.pixels, false, random);
        }
    }
    return batch;
}

} // namespace chainlook
