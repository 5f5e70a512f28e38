#include "dataset/geometry/chain_edits.h"

#include "dataset/geometry/duplicates.h"
#include "dataset/geometry/linking.h"
#include "dataset/geometry/rings.h"

#include <algorithm>
#include <limits>

namespace chainlook {

MarkPlace bestPlace(const Chains& chains, const Mark& mark) {
    MarkPlace best{static_cast<int>(chains.size()), 0};
    double least = std::numeric_limits<double>::infinity();
    for (int c = 0; c < std::ssize(chains); ++c) {
        const Chain& chain = chains[c];
        const auto isNear = [&](int i) {
            return i >= 0 && i < std::ssize(chain) &&
                   distance(chain[i].centre, mark.centre) < longestLink * ringOf(chain[i]).width;
        };
        for (int i = 0; i <= std::ssize(chain); ++i) {
            if (!isNear(i - 1) && !isNear(i)) {
                continue;
            }
            double detour =
                (i > 0 ? linkLength(chain[i - 1], mark) : 0) + (i < std::ssize(chain) ? linkLength(mark, chain[i]) : 0);
            if (i > 0 && i < std::ssize(chain)) {
                detour -= linkLength(chain[i - 1], chain[i]);
            }
            // On a tie, as beside a lone mark, the later place keeps the numbers that are there.
            if (detour <= least) {
                least = detour;
                best = {c, i};
            }
        }
    }
    return best;
}

void insertMark(Chains& chains, MarkPlace place, const Mark& mark) {
    if (place.chain == std::ssize(chains)) {
        chains.emplace_back();
    }
    Chain& chain = chains[place.chain];
    chain.insert(chain.begin() + place.index, mark);
}

void removeMarks(Chains& chains, std::vector<MarkPlace> places) {
    std::ranges::sort(places, std::greater{});
    for (const MarkPlace place : places) {
        chains[place.chain].erase(chains[place.chain].begin() + place.index);
    }
    std::erase_if(chains, [](const Chain& chain) { return chain.empty(); });
}

MarkPlace moveMark(Chains& chains, MarkPlace place, Point to) {
    Mark& mark = chains[place.chain][place.index];
    const bool far = distance(mark.centre, to) > 0.75 * ringOf(mark).width;
    mark.centre = to;
    mark.score = 1;
    if (!far) {
        return place;
    }
    const Mark moved = mark;
    removeMarks(chains, {place});
    place = bestPlace(chains, moved);
    insertMark(chains, place, moved);
    return place;
}

void splitChain(Chains& chains, MarkPlace at) {
    Chain& head = chains[at.chain];
    Chain tail(head.begin() + at.index, head.end());
    head.resize(at.index);
    chains.insert(chains.begin() + at.chain + 1, std::move(tail));
}

void joinChains(Chains& chains, int first, int second) {
    Chain& head = chains[std::min(first, second)];
    Chain& tail = chains[std::max(first, second)];
    const auto gap = [](const Mark& end, const Chain& other) {
        return std::min(linkLength(end, other.front()), linkLength(end, other.back()));
    };
    if (gap(head.front(), tail) < gap(head.back(), tail)) {
        std::ranges::reverse(head);
    }
    if (linkLength(head.back(), tail.back()) < linkLength(head.back(), tail.front())) {
        std::ranges::reverse(tail);
    }
    head.insert(head.end(), tail.begin(), tail.end());
    chains.erase(chains.begin() + std::max(first, second));
}

Marks withKeptMarks(const Marks& model, const Marks& kept) {
    // A person's box has no ring, so it is judged by that of the model's nearest mark.
    Marks judged = kept;
    for (Mark& mark : judged) {
        const auto nearest =
            std::ranges::min_element(model, {}, [&](const Mark& other) { return distance(other.centre, mark.centre); });
        if (nearest != model.end()) {
            mark.ring = nearest->ring;
        }
    }
    const std::vector<int> partners = pairCrests(model, judged, 2);
    Marks all = kept;
    for (size_t i = 0; i < model.size(); ++i) {
        if (partners[i] < 0) {
            all.push_back(model[i]);
        }
    }
    return all;
}

std::optional<MarkPlace> nearestMark(const Chains& chains, Point to, double radius) {
    std::optional<MarkPlace> nearest;
    for (int c = 0; c < std::ssize(chains); ++c) {
        for (int i = 0; i < std::ssize(chains[c]); ++i) {
            if (const double apart = distance(chains[c][i].centre, to); apart <= radius) {
                radius = apart;
                nearest = {c, i};
            }
        }
    }
    return nearest;
}

Mark stampMark(const Chains& chains, Point centre, double fallbackSize) {
    Marks around = flatten(chains);
    if (around.empty()) {
        return {.centre = centre, .w = fallbackSize, .h = fallbackSize};
    }
    const auto kept = std::min<int64_t>(std::ssize(around), 5);
    std::ranges::partial_sort(around, around.begin() + kept, {},
                              [&](const Mark& mark) { return distance(mark.centre, centre); });
    std::vector<double> widths;
    std::vector<double> heights;
    for (int64_t i = 0; i < kept; ++i) {
        widths.push_back(around[i].w);
        heights.push_back(around[i].h);
    }
    return {.centre = centre, .w = median(widths), .h = median(heights)};
}

int numberOf(const Chains& chains, MarkPlace place) {
    int number = place.index + 1;
    for (int c = 0; c < place.chain; ++c) {
        number += static_cast<int>(chains[c].size());
    }
    return number;
}

MarkPlace placeOfNumber(const Chains& chains, int number) {
    MarkPlace place{0, number - 1};
    while (place.index >= std::ssize(chains.at(place.chain))) {
        place.index -= static_cast<int>(chains[place.chain++].size());
    }
    return place;
}

} // namespace chainlook
