#include "training/engine/recipe.h"

#include "dataset/formats/writers.h"
#include "dataset/geometry/rings.h"
#include "training/engine/validation.h"

namespace chainlook {
namespace {

constexpr size_t triedPhotos = 6;
constexpr double familiarRecall = 0.25;
constexpr double gentleRate = 4e-4;
/// The first look shows the narrower quarter of the objects about this many pixels wide.
constexpr double narrowWidth = 7;

/// People name one thing in many ways, so a caption that differs proves nothing.
bool findsMuch(const Counter& counter, const Examples& photos) {
    Examples tried;
    for (size_t i = 0; i < photos.size(); i += photos.size() / triedPhotos + 1) {
        tried.push_back(photos[i]);
    }
    return scoreAsItIs(counter, tried).recall() >= familiarRecall;
}

} // namespace

Recipe chooseRecipe(const Counter& start, const Examples& photos, const std::string& caption) {
    std::vector<double> sides;
    size_t elongated = 0;
    for (const Example& photo : photos) {
        for (const Mark& mark : flatten(withRings(photo.chains))) {
            elongated += isElongated(mark) ? 1 : 0;
            sides.push_back(std::max(photo.width, photo.height) * narrowWidth / ringOf(mark).width);
        }
    }
    Recipe recipe{.model = start.model()};
    const bool turnLooks = 2 * elongated <= sides.size();
    if (sides.empty() ||
        (turnLooks == recipe.model.turnLooks && (caption == recipe.model.caption || findsMuch(start, photos)))) {
        return {gentleRate, true, recipe.model.caption == defaultCaption, recipe.model};
    }
    std::ranges::sort(sides);
    recipe.model.caption = caption;
    recipe.model.turnLooks = turnLooks;
    recipe.model.lookSide = std::clamp(16 * std::round(sides[sides.size() * 3 / 4] / 16), 128.0, 1344.0);
    recipe.model.threshold = model::Description{}.threshold;
    return recipe;
}

} // namespace chainlook
