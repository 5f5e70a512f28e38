#include "app/commands.h"
#include "app/qt_arguments.h"
#include "app/terminal.h"
#include "dataset/store/project.h"
#include "training/client/worker_client.h"
#include "training/jobs/metrics.h"
#include "training/jobs/placement.h"

#include <QCoreApplication>

#include <format>

namespace chainlook {

bool evaluate(const EvalArguments& arguments) {
    const Project project = Project::open(arguments.project);
    std::vector<PhotoRecord> photos = project.photos(Collection::Dataset);
    std::erase_if(photos, [&](const PhotoRecord& photo) {
        return photo.status != Status::Approved || (arguments.split != "all" && nameOf(photo.split) != arguments.split);
    });
    if (photos.empty()) {
        throw FileError(
            arguments.project,
            std::format("there are no approved photos in \"{}\"; choose others with --split", arguments.split));
    }
    std::vector<fs::path> files(photos.size());
    std::ranges::transform(photos, files.begin(),
                           [&](const PhotoRecord& photo) { return project.shelf().pathOf(photo.file); });

    QtArguments qt;
    const QCoreApplication application(qt.count(), qt.values());
    Scores scores;
    Placement placement;
    countAll(arguments.model, files, [&](size_t index, const CountReply& reply) {
        // Scores over some of the photos would pass for scores over all.
        if (!reply.error.empty()) {
            throw std::runtime_error(reply.error);
        }
        const Marks truth = flatten(project.labels(photos[index].id).chains);
        const Marks predicted = flatten(reply.proposal.chains);
        scores.add(truth, predicted);
        placement.add(truth, predicted, {static_cast<double>(reply.width), static_cast<double>(reply.height)});
    });

    Table table{{"photos", scores.photos}};
    const auto put = [&](const std::string& key, std::optional<double> value) {
        table[key] = value ? Table(std::round(*value * 1e4) / 1e4) : Table();
    };
    put("mae", scores.mae());
    put("rmse", scores.rmse());
    put("exact", scores.exact());
    put("signed_error", scores.bias());
    put("precision", scores.precision());
    put("recall", scores.recall());
    put("f1", scores.f1());
    put("f1_paper", placement.f1());
    for (int level = 1; level <= Placement::gameLevels; ++level) {
        put(std::format("game{}", level), placement.game(level));
    }
    put("distance_mean", placement.meanDistance());
    put("distance_median", placement.medianDistance());
    put("distance_95", placement.distance95());
    put("iou", placement.meanIou());
    printTable(table, arguments.json);
    return true;
}

} // namespace chainlook
