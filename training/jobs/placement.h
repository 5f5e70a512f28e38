#pragma once

#include "dataset/geometry/mark.h"

#include <array>

namespace chainlook {

/// How well marks are placed, by the paper's definitions, over many photos.
class Placement {
public:
    static constexpr int gameLevels = 3;

    void add(const Marks& truth, const Marks& predicted, Point photoSize);

    /// The count errors of a photo's 4^level cells, summed, and averaged over photos. The paper's figures seem to be
    /// means over the cells: divide by 4^level to compare.
    [[nodiscard]] double game(int level) const;
    /// A prediction pairs with a true mark only from inside its box. Pairs are as many as can be, and then the closest.
    [[nodiscard]] double f1() const;
    /// Each of these is found for a photo's pairs, and averaged over the photos that have any. Distances are in pixels.
    [[nodiscard]] std::optional<double> meanDistance() const { return perPhoto(m_meanDistance); }
    [[nodiscard]] std::optional<double> medianDistance() const { return perPhoto(m_medianDistance); }
    [[nodiscard]] std::optional<double> distance95() const { return perPhoto(m_distance95); }
    [[nodiscard]] std::optional<double> meanIou() const { return perPhoto(m_meanIou); }

private:
    [[nodiscard]] std::optional<double> perPhoto(double sum) const;

    int m_photos = 0;
    int m_pairedPhotos = 0;
    size_t m_marks = 0; ///< True and predicted together.
    size_t m_pairs = 0;
    std::array<double, gameLevels> m_game{};
    double m_meanDistance = 0;
    double m_medianDistance = 0;
    double m_distance95 = 0;
    double m_meanIou = 0;
};

} // namespace chainlook
