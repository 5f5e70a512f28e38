#include "dataset/cases/repeats.h"

#include "dataset/photos/likeness.h"

#include <format>
#include <span>

namespace chainlook {

namespace {

/// Rows at least this long are seldom equally long by chance.
constexpr size_t tellingLength = 12;
constexpr int fewestGaps = 8;
/// In standard errors. Every shift in both directions is a trial, so chance must be rare in each.
constexpr double tellingCorrelation = 3.6;

/// Each gap against those around it, which perspective and scale leave alone.
std::vector<double> rhythmOf(const Chain& chain) {
    std::vector<double> gaps;
    for (size_t i = 1; i < chain.size(); ++i) {
        gaps.push_back(std::log(distance(chain[i - 1].centre, chain[i].centre) + 0.1));
    }
    std::vector<double> rhythm;
    for (int64_t i = 0; i < std::ssize(gaps); ++i) {
        const double usual =
            median({gaps.begin() + std::max<int64_t>(i - 4, 0), gaps.begin() + std::min(i + 5, std::ssize(gaps))});
        // One wide gap must not outweigh all the rest.
        rhythm.push_back(std::clamp(gaps[i] - usual, -0.4, 0.4));
    }
    return rhythm;
}

bool rhyme(const std::vector<double>& a, const std::vector<double>& b) {
    const int64_t least = std::max<int64_t>(fewestGaps, std::min(std::ssize(a), std::ssize(b)) / 2);
    for (int64_t shift = least - std::ssize(b); shift <= std::ssize(a) - least; ++shift) {
        double ab = 0;
        double aa = 1e-6;
        double bb = 1e-6;
        int shared = 0;
        for (int64_t i = std::max<int64_t>(shift, 0); i < std::min(std::ssize(a), std::ssize(b) + shift);
             ++i, ++shared) {
            ab += a[i] * b[i - shift];
            aa += a[i] * a[i];
            bb += b[i - shift] * b[i - shift];
        }
        if (shared >= least && ab / std::sqrt(aa * bb) > std::tanh(tellingCorrelation / std::sqrt(shared - 3))) {
            return true;
        }
    }
    return false;
}

bool areCopies(const PhotoShelf& shelf, const PhotoFile& a, const PhotoFile& b) {
    const Likeness first(shelf.thumbnail(a));
    const Likeness second(shelf.thumbnail(b));
    return first.isCopyOf(second, first.resemblance(second).pose);
}

bool shareARow(const CountedPhoto& a, const CountedPhoto& b) {
    return std::ranges::any_of(a.chains, [&](const Chain& own) {
        return std::ranges::any_of(b.chains, [&](const Chain& other) { return seemSameRow(own, other); });
    });
}

} // namespace

bool seemSameRow(const Chain& a, const Chain& b) {
    return (a.size() >= tellingLength && a.size() == b.size()) || rhyme(rhythmOf(a), rhythmOf(b)) ||
           rhyme(rhythmOf(a), rhythmOf({b.rbegin(), b.rend()}));
}

std::vector<std::string> queriesAbout(const Count& count, const Case& surgery, const CaseBook& book,
                                      const PhotoShelf& shelf) {
    std::vector<std::string> queries;
    for (size_t i = 0; i < count.photos.size(); ++i) {
        const CountedPhoto& photo = count.photos[i];
        for (const CountedPhoto& other : std::span(count.photos).first(i)) {
            if (shareARow(photo, other) || areCopies(shelf, photo.file, other.file)) {
                queries.push_back(std::format("{} and {} seem to show the same row. Is each instrument counted once?",
                                              other.file.name, photo.file.name));
            }
        }
        for (const SignedCount* earlier : surgery.standing()) {
            for (const CountedPhoto& other : earlier->count.photos) {
                if (earlier->stamp.record != count.amends && fs::exists(shelf.pathOf(other.file)) &&
                    areCopies(shelf, photo.file, other.file)) {
                    queries.push_back(std::format("{} looks just like {} of “{}”. Was it taken anew?", photo.file.name,
                                                  other.file.name, titleOf(earlier->count.phase)));
                }
            }
        }
        for (const Case& other : book.othersWith(photo.file.hash, surgery.id)) {
            queries.push_back(
                std::format("{} is also part of case {}. Does it belong here?", photo.file.name, other.reference));
        }
    }
    return queries;
}

} // namespace chainlook
