#include "model/deformable/sampling.h"

#include "model/deformable/kernel.h"

#include <torch/csrc/autograd/custom_function.h>

namespace chainlook::model {

namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

/// `sides` lists each level's columns and rows.
Sampling describe(const variable_list& inputs, const std::vector<int64_t>& sides, const Tensor& output) {
    const Tensor& values = inputs[0];
    const Tensor& weights = inputs[2];
    Sampling sampling{.photos = values.size(0),
                      .cells = values.size(1),
                      .queries = weights.size(1),
                      .heads = values.size(2),
                      .channels = values.size(3),
                      .levels = weights.size(3),
                      .points = weights.size(4),
                      .values = values.const_data_ptr<float>(),
                      .places = inputs[1].const_data_ptr<float>(),
                      .weights = weights.const_data_ptr<float>(),
                      .output = output.data_ptr<float>()};
    for (int64_t level = 0; level < sampling.levels; ++level) {
        sampling.columns[level] = sides.at(2 * level);
        sampling.rows[level] = sides.at(2 * level + 1);
    }
    return sampling;
}

void run(const Sampling& s, torch::Device device, bool backward) {
    if (device.is_cuda()) {
#ifdef CHAINLOOK_CUDA
        const c10::DeviceGuard current(device);
        sampleOnCuda(s, backward);
        return;
#else
        throw std::runtime_error("This build has no CUDA kernel.");
#endif
    }
    if (!backward) {
        at::parallel_for(0, s.photos * s.queries * s.heads, 256,
                         [&](int64_t from, int64_t to) { sampleOnCpu(s, from, to, 1, false); });
        return;
    }
    // Queries add to each other's cells, but no head of a photo adds to another's.
    at::parallel_for(0, s.photos * s.heads, 1, [&](int64_t from, int64_t to) {
        for (int64_t task = from; task < to; ++task) {
            const int64_t photoStart = task / s.heads * s.queries * s.heads;
            sampleOnCpu(s, photoStart + task % s.heads, photoStart + s.queries * s.heads, s.heads, true);
        }
    });
}

struct SampleLevels : torch::autograd::Function<SampleLevels> {
    static Tensor forward(AutogradContext* context, const Tensor& values, const Tensor& places, const Tensor& weights,
                          const std::vector<int64_t>& sides) {
        const variable_list inputs{values, places, weights};
        Tensor output =
            torch::empty({values.size(0), weights.size(1), values.size(2) * values.size(3)}, values.options());
        run(describe(inputs, sides, output), values.device(), false);
        context->save_for_backward(inputs);
        context->saved_data["sides"] = sides;
        return output;
    }

    static variable_list backward(AutogradContext* context, const variable_list& gradients) {
        const variable_list inputs = context->get_saved_variables();
        const Tensor given = gradients[0].contiguous();
        variable_list result{
            torch::zeros_like(inputs[0]), torch::zeros_like(inputs[1]), torch::zeros_like(inputs[2]), {}};
        Sampling sampling = describe(inputs, context->saved_data["sides"].toIntVector(), given);
        sampling.valueGradient = result[0].data_ptr<float>();
        sampling.placeGradient = result[1].data_ptr<float>();
        sampling.weightGradient = result[2].data_ptr<float>();
        run(sampling, given.device(), true);
        return result;
    }
};

} // namespace

Tensor sampleLevels(const Tensor& values, const std::vector<Extent>& levels, const Tensor& places,
                    const Tensor& weights) {
    std::vector<int64_t> sides;
    int64_t cells = 0;
    for (const Extent& level : levels) {
        sides.insert(sides.end(), {level.columns, level.rows});
        cells += level.columns * level.rows;
    }
    TORCH_CHECK(std::ssize(levels) <= Sampling::mostLevels && std::ssize(levels) == weights.size(3) &&
                    cells == values.size(1) && weights.size(0) == values.size(0) && weights.size(2) == values.size(2) &&
                    places.numel() == 2 * weights.numel(),
                "the shapes of deformable sampling do not fit");
    const auto plain = [](const Tensor& x) { return x.to(torch::kFloat32).contiguous(); };
    return SampleLevels::apply(plain(values), plain(places), plain(weights), sides);
}

} // namespace chainlook::model
