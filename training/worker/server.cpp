#include "training/worker/server.h"

#include "dataset/photos/photo.h"
#include "model/file_header.h"
#include "training/engine/detector.h"
#include "training/engine/shared_threads.h"
#include "training/jobs/protocol.h"

#include <chrono>
#include <istream>
#include <ostream>

namespace chainlook {

void serve(const fs::path& modelFile, const std::string& device, std::istream& requests, std::ostream& replies) {
    shareThreadsWithOpenCv();
    const Counter counter = loadCounter(modelFile, device);
    const std::string modelHash = fileHash(model::weightsAt(modelFile));
    for (std::string line; std::getline(requests, line);) {
        const CountRequest request = decodeRequest(line);
        const auto began = std::chrono::steady_clock::now();
        CountReply reply{.id = request.id, .model = modelHash, .threshold = counter.model().threshold};
        try {
            const cv::Mat photo = loadPhoto(request.photo);
            reply.proposal = request.stroke.size() < 2 ? counter.count(photo, request.exemplars,
                                                                       request.explain ? &reply.explanation : nullptr)
                                                       : Proposal{{counter.findAlong(photo, Stroke(request.stroke))}};
            reply.width = photo.cols;
            reply.height = photo.rows;
        } catch (const FileError& error) {
            reply.error = error.what();
        } catch (const std::exception& error) {
            reply.error = FileError(request.photo, std::string("counting failed: ") + error.what()).what();
        }
        reply.milliseconds =
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began).count();
        replies << encode(reply) << std::flush;
    }
}

} // namespace chainlook
