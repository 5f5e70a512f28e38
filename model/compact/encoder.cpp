#include "model/compact/encoder.h"

namespace chainlook::model {
namespace {

constexpr Activation relu = Activation::Relu;
constexpr auto channelsLast = torch::MemoryFormat::ChannelsLast;

Tensor doubled(const Tensor& map) {
    return torch::upsample_nearest2d(map, {2 * map.size(2), 2 * map.size(3)});
}

} // namespace

Conv::Conv(int64_t in, int64_t out, int64_t kernel, int64_t step)
    : stride(step), weight(register_parameter("weight", (torch::randn({out, in, kernel, kernel}) *
                                                         std::sqrt(2.0 / static_cast<double>(in * kernel * kernel)))
                                                            .contiguous(channelsLast))),
      norm(add<torch::nn::BatchNorm2dImpl>("norm", out)) {}

Tensor Conv::forward(const Tensor& x, Activation activation, const Tensor& addend) const {
    if (packedWeight.defined() && canFuse(x)) {
        return fusedConvolution(x, packedWeight, foldedBias, stride, activation, addend);
    }
    const int64_t padding = weight.size(2) / 2;
    Tensor y = foldedWeight.defined()
                   ? torch::conv2d(x, foldedWeight, foldedBias, stride, padding)
                   : norm->forward(torch::conv2d(x, weight.to(x.scalar_type()), {}, stride, padding));
    if (addend.defined()) {
        y.add_(addend);
    }
    return activation == Activation::Relu ? y.relu_() : y;
}

void Conv::fold(torch::Dtype type) {
    const torch::NoGradGuard noGrad;
    const Tensor gain = norm->weight / (norm->running_var + norm->options.eps()).sqrt();
    foldedWeight = (weight * gain.view({-1, 1, 1, 1})).to(type).contiguous(channelsLast);
    foldedBias = (norm->bias - norm->running_mean * gain).to(type);
    if (weight.is_cpu() && at::hasMKLDNN()) {
        packedWeight = packedForConvolution(foldedWeight, stride);
    }
}

ResidualBlock::ResidualBlock(int64_t in, int64_t out)
    : first(add<Conv>("first", in, out, 3, in == out ? 1 : 2)), second(add<Conv>("second", out, out, 3)),
      shortcut(in == out ? nullptr : add<Conv>("shortcut", in, out, 1, 2)) {}

Tensor ResidualBlock::forward(const Tensor& x) const {
    return second->forward(first->forward(x, relu), relu, shortcut ? shortcut->forward(x) : x);
}

ImageEncoder::ImageEncoder(bool withDetail)
    : stem(add<Conv>("stem", 3, channels4, 7, 2)),
      detail(withDetail ? add<Conv>("detail", 3, channels4, 7, 4) : nullptr) {
    if (detail) {
        detail->norm->weight.detach().fill_(0.1);
    }
    int64_t in = channels4;
    for (const int64_t out : {channels4, channels4, channels8, channels8, channels16}) {
        blocks.push_back(add<ResidualBlock>("block" + std::to_string(blocks.size()), in, out));
        in = out;
    }
}

Pyramid ImageEncoder::forward(const Tensor& images, torch::Dtype type) const {
    const Tensor centred = images.to(type).sub_(114).div_(64).permute({0, 3, 1, 2});
    const Tensor pooled = torch::max_pool2d(stem->forward(centred, relu), 3, 2, 1);
    const Tensor stride4 =
        blocks[1]->forward(blocks[0]->forward(detail ? detail->forward(centred, relu, pooled) : pooled));
    const Tensor stride8 = blocks[3]->forward(blocks[2]->forward(stride4));
    return {stride4, stride8, blocks[4]->forward(stride8)};
}

TopDown::TopDown(int64_t width)
    : coarse(add<Conv>("coarse", ImageEncoder::channels16 + width, ImageEncoder::channels8, 1)),
      middle(add<Conv>("middle", ImageEncoder::channels8, ImageEncoder::channels4, 3)),
      fine(add<Conv>("fine", ImageEncoder::channels4, width, 3)), out(add<Conv>("out", width, width, 3)) {}

Tensor TopDown::forward(const Pyramid& pyramid, const Tensor& enhanced) const {
    const Tensor top = coarse->forward(
        torch::cat({pyramid.stride16, enhanced.to(pyramid.stride16.scalar_type()).contiguous(channelsLast)}, 1), relu);
    const Tensor mid = middle->forward(doubled(top).add_(pyramid.stride8), relu);
    return out->forward(fine->forward(doubled(mid).add_(pyramid.stride4), relu), relu);
}

} // namespace chainlook::model
