#include "training/engine/detector.h"

#include "model/model_file.h"

namespace chainlook {
namespace {

using model::Column;

Detections detect(const model::Network& network, const cv::Mat& image, const Marks& exemplars) {
    model::Exemplars boxes(1);
    for (const Mark& mark : exemplars) {
        boxes[0].push_back(model::boxAround(mark.centre, mark.w, mark.h));
    }
    const torch::InferenceMode inference;
    const model::Output output =
        network.forward(torch::from_blob(image.data, {1, image.rows, image.cols, 3}, torch::kUInt8), boxes);
    const torch::Tensor scores = (output.stages.back().logits[0] * model::focalSharpening).sigmoid();
    const torch::Tensor geometry = output.stages.back().geometry[0];
    const auto score = scores.accessor<float, 1>();
    const auto rows = geometry.accessor<float, 2>();
    const auto count = output.present.sum().item<int64_t>();
    Detections found;
    for (int64_t q = 0; q < count; ++q) {
        const auto pair = [&](int64_t column) { return Point{rows[q][column], rows[q][column + 1]}; };
        const auto size = [&](int64_t column) { return std::exp(std::clamp<double>(rows[q][column], 0, 7)); };
        const Ring ring{.angle = angleOf(pair(Column::axis)) / 2,
                        .width = size(Column::logWidth),
                        .reach = pair(Column::partner) * (Column::partnerUnit / 2)};
        found.push_back({.mark = {.centre = pair(Column::centre),
                                  .w = size(Column::logSize),
                                  .h = size(Column::logSize + 1),
                                  .score = score[q],
                                  .ring = ring},
                         .flat = 1 / (1 + std::exp(-rows[q][Column::flat]))});
    }
    return found;
}

} // namespace

Counter makeCounter(const model::Model& model) {
    model.network->convolutionType = model::fastestConvolutionType();
    model.network->fold();
    return {[network = model.network](const cv::Mat& image, const Marks& exemplars) {
                return detect(*network, image, exemplars);
            },
            model.description};
}

Counter loadCounter(const fs::path& modelFile) {
    return makeCounter(model::loadModel(modelFile));
}

} // namespace chainlook
