#include "training/engine/detector.h"

#include "model/model_file.h"

namespace chainlook {
namespace {

using model::Column;
using torch::Tensor;

/// `attention` is [heads, tokens, rows, columns].
HeatMap heatMapOf(const Tensor& attention, cv::Size covered) {
    if (attention.numel() == 0) {
        return {};
    }
    const Tensor mean = attention.mean({0, 1}).to(torch::kCPU, torch::kFloat32);
    const Tensor map = (mean / mean.max()).contiguous();
    return {.columns = static_cast<int>(map.size(1)),
            .bottomRight = {static_cast<double>(covered.width), static_cast<double>(covered.height)},
            .values = {map.data_ptr<float>(), map.data_ptr<float>() + map.numel()}};
}

void noteAttention(const model::Output& output, int64_t prompts, const Detections& found, cv::Size size,
                   Explanation& notes) {
    notes.prompts = heatMapOf(output.fusion[0].slice(1, 0, prompts), size);
    notes.text = heatMapOf(output.fusion[0].slice(1, prompts + 1, -2), size);
    int layer = 0;
    for (const model::Prediction& stage : output.stages) {
        if (!stage.attention.defined()) {
            continue;
        }
        const Tensor means = stage.attention[0].mean(1).to(torch::kCPU, torch::kFloat32);
        const Tensor others = stage.attended[0].cpu();
        const auto weights = means.accessor<float, 2>();
        const auto attended = others.accessor<int64_t, 2>();
        for (int64_t q = 0; q < std::ssize(found); ++q) {
            for (int64_t i = 0; i < weights.size(1) && found[q].mark.score > 0.1; ++i) {
                if (attended[q][i] < std::ssize(found)) {
                    notes.attention.push_back(
                        {layer, found[q].mark.centre, found[attended[q][i]].mark.centre, weights[q][i]});
                }
            }
        }
        ++layer;
    }
}

Detections detectionsOf(const model::Output& output) {
    const Tensor scores = (output.stages.back().logits[0] * model::focalSharpening).sigmoid().cpu();
    const Tensor geometry = output.stages.back().geometry[0].cpu();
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

Counter makeCounter(const model::Model& model, const std::string& deviceName) {
    const torch::Device device = model::deviceNamed(deviceName);
    model.network->to(device);
    model.network->convolutionType = model::fastestConvolutionType(device);
    model.network->fold();
    const auto detect = [model, device](const cv::Mat& image, const Marks& exemplars, Explanation* notes) {
        model::Exemplars boxes(1);
        for (const Mark& mark : exemplars) {
            boxes[0].push_back(model::boxAround(mark.centre, mark.w, mark.h));
        }
        const torch::InferenceMode inference;
        const model::Output output = model.network->forward(
            torch::from_blob(image.data, {1, image.rows, image.cols, 3}, torch::kUInt8).to(device), boxes);
        Detections found = detectionsOf(output);
        if (notes != nullptr) {
            noteAttention(output, model.description.config.prompts, found, image.size(), *notes);
        }
        return found;
    };
    return {detect, model.description};
}

Counter loadCounter(const fs::path& modelFile, const std::string& device) {
    return makeCounter(model::loadModel(modelFile), device);
}

} // namespace chainlook
