#pragma once

#include "dataset/geometry/mark.h"

namespace chainlook {

/// How much one query of a decoder layer attended to another, averaged over the heads.
struct AttentionLink {
    int layer = 0;
    Point from;
    Point to;
    double weight = 0;
};

/// Values from 0 to 1 on a grid, row by row.
struct HeatMap {
    int columns = 0;
    Point topLeft; ///< The corners of what the grid covers.
    Point bottomRight;
    std::vector<float> values;
};

/// The steps behind a count, in pixels of the photo.
struct Explanation {
    Marks candidates; ///< What the threshold chooses among.
    Marks firstLook;
    Marks beforeMerging; ///< Each row's last look, with its duplicates.
    std::vector<AttentionLink> attention;
    HeatMap text;    ///< Where the caption's words attend in the first look.
    HeatMap prompts; ///< And the CSL prompts. Empty for a model without any.
};

/// Row i holds how much mark i attended to each mark, for one layer. A query stands for the mark whose crest it is on.
std::vector<std::vector<double>> attentionMatrix(const Explanation& explanation, int layer, const Marks& marks);

} // namespace chainlook
