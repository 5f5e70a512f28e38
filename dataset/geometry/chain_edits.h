#pragma once

#include "dataset/geometry/mark.h"

#include <compare>

namespace chainlook {

struct MarkPlace {
    int chain = 0;
    int index = 0;

    friend auto operator<=>(MarkPlace, MarkPlace) = default;
};

/// Where a new mark lengthens a chain least, or the start of a new chain if none is near.
MarkPlace bestPlace(const Chains& chains, const Mark& mark);
void insertMark(Chains& chains, MarkPlace place, const Mark& mark);
/// Chains left empty go too.
void removeMarks(Chains& chains, std::vector<MarkPlace> places);
/// A short move keeps the mark's place in the order, and a long one gives it the best place. Returns the place.
MarkPlace moveMark(Chains& chains, MarkPlace place, Point to);

/// Starts a new chain at the mark, which must not be its chain's first.
void splitChain(Chains& chains, MarkPlace at);
/// Joins two chains at their nearest ends, in the place of the earlier one.
void joinChains(Chains& chains, int first, int second);
/// `model`'s marks, except where `kept` has one on the same crest, together with all of `kept`.
Marks withKeptMarks(const Marks& model, const Marks& kept);

/// The mark whose centre is nearest, if that is within `radius`.
std::optional<MarkPlace> nearestMark(const Chains& chains, Point to, double radius);
/// A person's mark at `centre`, sized like those around it, or `fallbackSize` square if there are none.
Mark stampMark(const Chains& chains, Point centre, double fallbackSize);

/// A mark's number in the count, from 1, running on through the chains.
int numberOf(const Chains& chains, MarkPlace place);
MarkPlace placeOfNumber(const Chains& chains, int number);

} // namespace chainlook
