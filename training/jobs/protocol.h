#pragma once

#include "dataset/files/files.h"
#include "dataset/geometry/doubt.h"
#include "training/jobs/explanation.h"

/// The resident worker reads one request a line and answers each with one line, in order.
namespace chainlook {

struct CountRequest {
    int64_t id = 0;
    fs::path photo;
    Marks exemplars;
    /// With a stroke, the reply's one chain holds every candidate near it, however weak and in no order.
    std::vector<Point> stroke;
    bool explain = false;
};

struct CountReply {
    int64_t id = 0;
    std::string error; ///< Names the file. If it is set, nothing below is.
    int width = 0;
    int height = 0;
    double milliseconds = 0;
    Proposal proposal;
    std::string model; ///< SHA-256 of the model file.
    double threshold = 0;
    Explanation explanation; ///< Empty unless it was asked for.
};

std::string encode(const CountRequest& request);
std::string encode(const CountReply& reply);
CountRequest decodeRequest(std::string_view line);
CountReply decodeReply(std::string_view line);

} // namespace chainlook
