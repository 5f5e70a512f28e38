#include "model/compact/queries.h"

namespace chainlook::model {
namespace {

constexpr float weakestPeak = -2.6F; // A probability of 0.07.

struct Peak {
    float logit;
    int64_t x;
    int64_t y;
};

std::vector<Peak> peaksOf(const torch::TensorAccessor<float, 2>& map, int64_t limit) {
    const auto isPeak = [&](int64_t x, int64_t y) {
        for (int64_t j = std::max<int64_t>(y - 1, 0); j < std::min(y + 2, map.size(0)); ++j) {
            for (int64_t i = std::max<int64_t>(x - 1, 0); i < std::min(x + 2, map.size(1)); ++i) {
                // Of equal neighbours the first wins.
                if (std::tuple(map[j][i], -j, -i) > std::tuple(map[y][x], -y, -x)) {
                    return false;
                }
            }
        }
        return true;
    };
    std::vector<Peak> peaks;
    for (int64_t y = 0; y < map.size(0); ++y) {
        for (int64_t x = 0; x < map.size(1); ++x) {
            if (map[y][x] > weakestPeak && isPeak(x, y)) {
                peaks.push_back({map[y][x], x, y});
            }
        }
    }
    std::ranges::stable_sort(peaks, std::greater{}, &Peak::logit);
    if (limit > 0 && std::ssize(peaks) > limit) {
        peaks.resize(limit);
    }
    return peaks;
}

} // namespace

Peaks findPeaks(const Tensor& similarity, int64_t limit) {
    const Tensor maps = similarity.detach().to(torch::kCPU, torch::kFloat32);
    const auto values = maps.accessor<float, 3>();
    std::vector<std::vector<Peak>> found;
    int64_t most = 1;
    for (int64_t photo = 0; photo < maps.size(0); ++photo) {
        found.push_back(peaksOf(values[photo], limit));
        most = std::max(most, std::ssize(found.back()));
    }
    std::vector<float> rows;
    for (const std::vector<Peak>& peaks : found) {
        const auto pixels = [](int64_t cell) { return (static_cast<float>(cell) + 0.5F) * Output::similarityStride; };
        for (const Peak& peak : peaks) {
            rows.insert(rows.end(), {pixels(peak.x), pixels(peak.y), peak.logit, 1});
        }
        rows.resize(rows.size() + 4 * (most - peaks.size()));
    }
    const Tensor table = torch::tensor(rows).view({-1, most, 4}).to(similarity.options());
    return {table.slice(2, 0, 2), table.select(2, 2), table.select(2, 3) > 0};
}

QuerySelection::QuerySelection(int64_t width)
    : toQuarters(add<Linear>("quarters", width, 4 * width)), bias(register_parameter("bias", torch::full({1}, -3.5))),
      toContent(add<Linear>("content", 2 * width, width)), norm(add<LayerNorm>("norm", width)),
      toGeometry(add<Mlp>("geometry", width, 2 * width, Column::count)) {
    const torch::NoGradGuard noGrad;
    toGeometry->second->weight.mul_(0.1);
    toGeometry->second->bias.zero_().slice(0, Column::logSize, Column::axis).fill_(2);
}

Tensor QuerySelection::similarity(const Tensor& fine, const Tensor& subject) const {
    const Tensor quarters = toQuarters->forward(subject).unflatten(1, {4, -1}) / std::sqrt(subject.size(1));
    const Tensor logits = quarters.bmm(fine.flatten(2)).unflatten(2, {fine.size(2), fine.size(3)});
    return torch::pixel_shuffle(logits, 2).squeeze(1) + bias;
}

Tensor QuerySelection::content(const Peaks& peaks, const Tensor& fine, const Tensor& coarse) const {
    const Tensor points = peaks.centres.unsqueeze(2);
    const Tensor features = torch::cat({sampleMap(fine, points / 4), sampleMap(coarse, points / 16)}, 1);
    return norm->forward(toContent->forward(features.squeeze(3).transpose(1, 2)));
}

Prediction QuerySelection::propose(const Peaks& peaks, const Tensor& queries) const {
    return {peaks.logits, toGeometry->forward(queries) + torch::constant_pad_nd(peaks.centres, {0, Column::count - 2})};
}

} // namespace chainlook::model
