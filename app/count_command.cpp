#include "app/commands.h"
#include "app/qt_arguments.h"
#include "dataset/files/unique_names.h"
#include "dataset/geometry/mark_json.h"
#include "dataset/photos/photo.h"
#include "dataset/photos/photo_list.h"
#include "training/client/worker_client.h"
#include "widgets/canvas/overlay.h"
#include "widgets/common/convert.h"

#include <iostream>

namespace chainlook {
namespace {

void print(const fs::path& photo, const CountReply& reply, bool json) {
    const int count = countMarks(reply.proposal.chains);
    if (!json) {
        std::cout << count << '\t' << photo.string() << (reply.proposal.needsReview() ? "\tneeds review" : "") << '\n'
                  << std::flush;
        return;
    }
    Json line = reply.proposal;
    line.update({{"image", photo.string()},
                 {"width", reply.width},
                 {"height", reply.height},
                 {"count", count},
                 {"needs_review", reply.proposal.needsReview()},
                 {"ms", std::round(reply.milliseconds * 10) / 10}});
    std::cout << jsonLine(line) << std::flush;
}

void writeOverlay(const fs::path& photo, const Proposal& proposal, const fs::path& target) {
    writeFile(target, encodeImage(overlaidPhoto(toQt(loadPhoto(photo)), proposal), "JPEG", 92).toStdString(), false);
}

/// Reports what `work` throws, and returns whether it went well.
bool reported(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return false;
    }
}

} // namespace

bool countPhotos(const CountArguments& arguments) {
    QtArguments qt;
    const auto application = qt.application(/*paints=*/!arguments.overlays.empty());
    bool allWell = true;
    std::vector<fs::path> photos;
    for (const fs::path& input : arguments.inputs) {
        allWell &= reported([&] { std::ranges::copy(photosAt(input), std::back_inserter(photos)); });
    }
    UniqueNames overlayNames;
    countAll(modelAt(arguments.model), photos, [&](size_t index, const CountReply& reply) {
        const fs::path& photo = photos[index];
        allWell &= reported([&] {
            if (!reply.error.empty()) {
                throw std::runtime_error(reply.error);
            }
            print(photo, reply, arguments.json);
            // The suffix keeps an overlay from taking the place of a photo when both are in one folder.
            if (!arguments.overlays.empty()) {
                writeOverlay(photo, reply.proposal,
                             arguments.overlays / (overlayNames.take(photo.stem()) + ".overlay.jpg"));
            }
        });
    });
    return allWell;
}

} // namespace chainlook
