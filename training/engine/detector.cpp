#include "training/engine/detector.h"

#include "model/device.h"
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
    const Tensor mean = attention.flatten(0, 1).mean(0).to(torch::kCPU, torch::kFloat32);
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

/// Bilinear with antialiasing, as in PIL. OpenCV has no such filter.
cv::Mat resizedAsByTheAuthors(const cv::Mat& photo, cv::Size size) {
    const Tensor pixels = torch::from_blob(photo.data, {1, photo.rows, photo.cols, 3},
                                           {0, static_cast<int64_t>(photo.step), 3, 1}, torch::kUInt8)
                              .permute({0, 3, 1, 2});
    const Tensor small = torch::_upsample_bilinear2d_aa(pixels, {size.height, size.width}, /*align_corners=*/false)
                             .permute({0, 2, 3, 1})
                             .contiguous();
    return cv::Mat(size, CV_8UC3, small.data_ptr()).clone();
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
        Detection& one = found.emplace_back(Detection{{.centre = pair(Column::centre),
                                                       .w = size(Column::logSize),
                                                       .h = size(Column::logSize + 1),
                                                       .score = score[q]}});
        if (rows.size(1) == Column::count) {
            one.mark.ring = Ring{.angle = angleOf(pair(Column::axis)) / 2,
                                 .width = size(Column::logWidth),
                                 .reach = pair(Column::partner) * (Column::partnerUnit / 2)};
            one.flat = 1 / (1 + std::exp(-rows[q][Column::flat]));
        }
    }
    return found;
}

} // namespace

Counter makeCounter(const model::Model& model, const std::string& deviceName, int placeOnMachine) {
    const torch::Device device = model::deviceNamed(deviceName, placeOnMachine);
    model.network->to(device);
    // On a processor the paper's model keeps to float32, so that it gives the authors' numbers.
    model.network->fastType =
        model.description.config.paper && device.is_cpu() ? torch::kFloat32 : model::fastestType(device);
    model.network->fold();
    const auto detect = [model, device](const cv::Mat& image, const Marks& exemplars, Explanation* notes) {
        model::Exemplars boxes(1);
        for (const Mark& mark : exemplars) {
            boxes[0].push_back(model::boxAround(mark.centre, mark.w, mark.h));
        }
        const torch::InferenceMode inference;
        const model::Output output = model.network->forward(
            torch::from_blob(image.data, {1, image.rows, image.cols, 3}, torch::kUInt8).to(device), boxes,
            notes != nullptr);
        Detections found = detectionsOf(output);
        if (notes != nullptr) {
            noteAttention(output, model.description.config.prompts, found, image.size(), *notes);
        }
        return found;
    };
    return {detect, model.description, resizedAsByTheAuthors};
}

void convertModelFile(const fs::path& checkpoint, const fs::path& out, bool postProcess) {
    model::Model converted = model::loadModel(checkpoint);
    converted.description.postProcess |= postProcess;
    saveModel(out, converted);
}

Counter loadCounter(const fs::path& modelFile, const std::string& device) {
    const model::Model model = model::loadModel(modelFile);
    return makeCounter(model, device == "auto" && !model.description.config.paper ? "cpu" : device);
}

} // namespace chainlook
