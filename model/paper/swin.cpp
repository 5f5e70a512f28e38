#include "model/paper/swin.h"

#include <format>
#include <numeric>

namespace chainlook::model {

namespace {

constexpr int64_t patchSide = 4;
constexpr double deepestDrop = 0.2;

int64_t shortfall(int64_t size, int64_t multiple) {
    return (multiple - size % multiple) % multiple;
}

/// For each pair of places in a window, its row in the table of biases.
Tensor relativePlaces(int64_t window, torch::Device device) {
    const Tensor steps = torch::arange(window, torch::dtype(torch::kInt64).device(device));
    const Tensor codes = (steps.unsqueeze(1) * (2 * window - 1) + steps).flatten();
    return (codes.unsqueeze(1) - codes + (window - 1) * 2 * window).flatten();
}

/// Each 2 × 2 cells become one with four times the channels.
Tensor quartered(const Tensor& x, Extent& size) {
    const Tensor map = torch::constant_pad_nd(x.unflatten(1, {size.rows, size.columns}),
                                              {0, 0, 0, size.columns % 2, 0, size.rows % 2});
    size = {map.size(2) / 2, map.size(1) / 2};
    return map.view({x.size(0), size.rows, 2, size.columns, 2, -1})
        .permute({0, 1, 3, 4, 2, 5})
        .reshape({x.size(0), size.rows * size.columns, -1});
}

} // namespace

Conv2d::Conv2d(int64_t in, int64_t out, int64_t kernel, int64_t step, int64_t border)
    : stride(step), padding(border),
      weight(register_parameter("weight", freshWeights({out, in, kernel, kernel}, in * kernel * kernel))),
      bias(register_parameter("bias", torch::zeros({out}))) {}

Windows::Windows(Extent size, int64_t window, int64_t shift, torch::Device device) {
    const int64_t count = size.rows * size.columns;
    const Tensor grid =
        torch::constant_pad_nd(torch::arange(count).view({size.rows, size.columns}),
                               {0, shortfall(size.columns, window), 0, shortfall(size.rows, window)}, count);
    const auto split = [window](const Tensor& map) {
        return map.view({-1, window, map.size(1) / window, window}).transpose(1, 2).reshape({-1, window * window});
    };
    cells = split(grid.roll({-shift, -shift}, {0, 1}));
    unmasked = cells.size(0);
    if (shift > 0) {
        // What the shift brought round from the far side must not mix with what it now lies beside.
        const auto wrapped = [&](int64_t axis) {
            return (torch::arange(grid.size(axis)) >= grid.size(axis) - shift).to(torch::kInt64);
        };
        Tensor regions = split(2 * wrapped(0).unsqueeze(1) + wrapped(1));
        const Tensor cut = regions.amax(1) > 0;
        cells = torch::cat({cells.index({~cut}), cells.index({cut})});
        regions = regions.index({cut});
        unmasked -= regions.size(0);
        mask = ((regions.unsqueeze(2) != regions.unsqueeze(1)) * -100.0).unsqueeze(1).to(device);
    }
    cells = cells.flatten().to(device);
    places = cells.argsort().slice(0, 0, count);
}

SwinBlock::SwinBlock(int64_t width, int64_t headCount, int64_t windowSide, double drop)
    : heads(headCount), window(windowSide), dropRate(drop), attentionNorm(add<LayerNorm>("attentionNorm", width)),
      toQuery(add<Linear>("query", width, width)), toKey(add<Linear>("key", width, width)),
      toValue(add<Linear>("value", width, width)),
      positionBias(register_parameter("positionBias", torch::zeros({(2 * window - 1) * (2 * window - 1), heads}))),
      out(add<Linear>("out", width, width)), mlpNorm(add<LayerNorm>("mlpNorm", width)),
      mlp(add<Mlp>("mlp", width, 4 * width, width, Activation::Gelu)) {}

Tensor SwinBlock::forward(const Tensor& x, const Windows& windows) const {
    const int64_t photos = x.size(0);
    const int64_t area = window * window;
    // Padding is up to a third of a map, and all alike, so one row of zeros stands for it in the products.
    const Tensor normal = torch::constant_pad_nd(attentionNorm->forward(x), {0, 0, 0, 1});
    const auto windowed = [&](const Linear& linear) {
        return linear.forward(normal)
            .index_select(1, windows.cells)
            .view({photos, -1, area, heads, x.size(2) / heads})
            .transpose(2, 3);
    };
    const Tensor q = windowed(*toQuery);
    const Tensor k = windowed(*toKey);
    const Tensor v = windowed(*toValue);
    const Tensor bias =
        positionBias.t().index_select(1, relativePlaces(window, x.device())).view({1, heads, area, area});
    const auto attend = [&](int64_t from, int64_t to, const Tensor& added) {
        const auto part = [&](const Tensor& all) { return all.slice(1, from, to).flatten(0, 1); };
        return torch::scaled_dot_product_attention(part(q), part(k), part(v), added.to(q.scalar_type()))
            .transpose(1, 2)
            .reshape({photos, -1, x.size(2)});
    };
    Tensor mixed = windows.unmasked > 0 ? attend(0, windows.unmasked, bias) : Tensor();
    if (windows.mask.defined()) {
        const Tensor cut =
            attend(windows.unmasked, q.size(1), (bias + windows.mask).expand({photos, -1, -1, -1, -1}).flatten(0, 1));
        mixed = mixed.defined() ? torch::cat({mixed, cut}, 1) : cut;
    }
    const Tensor attended = x + dropPath(out->forward(mixed.index_select(1, windows.places)), dropRate, is_training());
    return attended + dropPath(mlp->forward(mlpNorm->forward(attended)), dropRate, is_training());
}

Swin::Swin(const PaperConfig& config)
    : window(config.window), patches(add<Conv2d>("patches", 3, config.swinWidth, patchSide, patchSide)),
      patchNorm(add<LayerNorm>("patchNorm", config.swinWidth)) {
    const double dropStep =
        deepestDrop / static_cast<double>(std::reduce(config.swinDepths.begin(), config.swinDepths.end()) - 1);
    int depth = 0;
    for (size_t s = 0; s < config.swinDepths.size(); ++s) {
        const int64_t width = config.swinWidth << s;
        Stage& stage = stages.emplace_back();
        if (s > 0) {
            stage.mergeNorm = add<LayerNorm>(std::format("mergeNorm{}", s - 1), 2 * width);
            stage.merge = add<Linear>(std::format("merge{}", s - 1), 2 * width, width, false);
            stage.norm = add<LayerNorm>(std::format("norm{}", s), width);
        }
        for (int64_t b = 0; b < config.swinDepths[s]; ++b) {
            stage.blocks.push_back(add<SwinBlock>(std::format("stage{}block{}", s, b), width, config.swinHeads << s,
                                                  window, dropStep * depth++));
        }
    }
}

std::vector<Tensor> Swin::forward(const Tensor& pixels) const {
    const Tensor map = patches->forward(torch::constant_pad_nd(pixels, {0, shortfall(pixels.size(3), patchSide), 0,
                                                                        shortfall(pixels.size(2), patchSide)})
                                            .contiguous(torch::MemoryFormat::ChannelsLast));
    Extent size{map.size(3), map.size(2)};
    Tensor x = patchNorm->forward(cellsOf(map).to(torch::kFloat32));
    std::vector<Tensor> maps;
    for (const Stage& stage : stages) {
        if (stage.merge) {
            x = stage.merge->forward(stage.mergeNorm->forward(quartered(x, size))).to(torch::kFloat32);
        }
        const std::array layouts{Windows(size, window, 0, x.device()), Windows(size, window, window / 2, x.device())};
        for (size_t b = 0; b < stage.blocks.size(); ++b) {
            x = stage.blocks[b]->forward(x, layouts.at(b % 2));
        }
        if (stage.norm) {
            maps.push_back(mapOf(stage.norm->forward(x), size));
        }
    }
    return maps;
}

} // namespace chainlook::model
