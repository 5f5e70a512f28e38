#include "training/studies/evaluation.h"

#include "dataset/files/csv.h"
#include "training/client/worker_client.h"

#include <format>

namespace chainlook {

double PhotoResult::density() const {
    std::vector<double> gaps;
    for (const Chain& chain : truth) {
        for (size_t i = 1; i < chain.size(); ++i) {
            gaps.push_back(distance(chain[i - 1].centre, chain[i].centre));
        }
    }
    return gaps.empty() ? 0 : std::max(photo.file.width, photo.file.height) / std::max(median(gaps), 1.0);
}

std::vector<Figure> Evaluation::figures() const {
    std::vector<Figure> all{{"mae", "MAE", scores.mae()},
                            {"rmse", "RMSE", scores.rmse()},
                            {"exact", "Exact counts", scores.exact(), true},
                            {"signed_error", "Signed error", scores.bias()},
                            {"precision", "Precision", scores.precision(), true},
                            {"recall", "Recall", scores.recall(), true},
                            {"f1", "F1", scores.f1(), true},
                            {"f1_paper", "F1, the paper's rule", placement.f1(), true}};
    for (int level = 1; level <= Placement::gameLevels; ++level) {
        all.push_back({std::format("game{}", level), std::format("GAME {}", level), placement.game(level)});
    }
    all.insert(all.end(), {{"distance_mean", "Mean distance, px", placement.meanDistance()},
                           {"distance_median", "Median distance, px", placement.medianDistance()},
                           {"distance_95", "95th-percentile distance, px", placement.distance95()},
                           {"iou", "Mean IoU", placement.meanIou(), true}});
    return all;
}

std::string Evaluation::csv() const {
    std::string rows = "image,split,true,counted,error,misses,extras,doubles,needs_review\r\n";
    for (const PhotoResult& one : photos) {
        rows += std::format("{},{},{},{},{},{},{},{},{}\r\n", textCell(one.photo.file.name), nameOf(one.photo.split),
                            one.trueCount(), one.count(), one.error(), one.mistakes.misses.size(),
                            one.mistakes.extras.size(), one.mistakes.doubles.size(), one.proposal.needsReview());
    }
    return rows;
}

std::vector<PhotoRecord> approvedPhotos(const Project& project, const std::string& split) {
    std::vector<PhotoRecord> photos = project.photos(Collection::Dataset);
    std::erase_if(photos, [&](const PhotoRecord& photo) {
        return photo.status != Status::Approved || (split != "all" && nameOf(photo.split) != split);
    });
    return photos;
}

std::string fairestSplit(const Project& project) {
    for (const char* split : {"test", "val"}) {
        if (!approvedPhotos(project, split).empty()) {
            return split;
        }
    }
    return "all";
}

Evaluation evaluateModel(const Project& project, const fs::path& model, const std::string& split,
                         const Progress& progress) {
    const std::vector<PhotoRecord> photos = approvedPhotos(project, split);
    if (photos.empty()) {
        throw FileError(project.folder(),
                        split == "all"
                            ? "there are no approved photos; approve some in Label"
                            : std::format("there are no approved photos in \"{}\"; choose another split", split));
    }
    std::vector<fs::path> files(photos.size());
    std::ranges::transform(photos, files.begin(),
                           [&](const PhotoRecord& photo) { return project.shelf().pathOf(photo.file); });
    Evaluation evaluation{model, split};
    countAll(model, files, [&](size_t index, const CountReply& reply) {
        if (!reply.error.empty()) {
            throw std::runtime_error(reply.error);
        }
        if (progress && !progress(index + 1, photos.size())) {
            throw Cancelled();
        }
        const Chains truth = project.labels(photos[index].id).chains;
        const Marks predicted = flatten(reply.proposal.chains);
        evaluation.scores.add(flatten(truth), predicted);
        evaluation.placement.add(flatten(truth), predicted,
                                 {static_cast<double>(reply.width), static_cast<double>(reply.height)});
        evaluation.photos.push_back({photos[index], truth, reply.proposal, findMistakes(truth, predicted)});
    });
    std::ranges::stable_sort(evaluation.photos, std::greater{}, [](const PhotoResult& one) {
        return std::pair(one.mistakes.total(), std::abs(one.error()));
    });
    return evaluation;
}

} // namespace chainlook
