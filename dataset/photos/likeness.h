#pragma once

#include <opencv2/core.hpp>

#include <array>

namespace chainlook {

/// What a photo looks like, for finding its copies: re-saved, resized, mirrored, turned or a little cropped.
class Likeness {
public:
    /// How one photo lies on another. Bits: transposed, then mirrored left to right, then top to bottom.
    using Pose = unsigned;

    struct Resemblance {
        float score = -1; ///< The correlation of the coarse layouts.
        Pose pose = 0;
    };

    Likeness() = default;
    explicit Likeness(const cv::Mat& thumbnail);

    /// A quick guess, good for choosing whom to compare closely.
    [[nodiscard]] Resemblance resemblance(const Likeness& other) const;
    /// Aligns the two and compares their detail part by part, so that different things on one background are no copies.
    [[nodiscard]] bool isCopyOf(const Likeness& other, Pose pose) const;

private:
    /// The lowest 8 × 8 cosine coefficients, ordered so that sums of every fourth show the effect of mirroring.
    using Layout = std::array<float, 64>;

    cv::Mat1b m_grey;
    Layout m_layout{};
    Layout m_transposed{};
};

} // namespace chainlook
