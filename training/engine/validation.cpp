#include "training/engine/validation.h"

#include "dataset/photos/photo.h"
#include "training/engine/verdict.h"

namespace chainlook {

Validation validate(const Counter& counter, const Examples& photos) {
    std::vector<Validation> trials;
    for (int percent = 20; percent <= 80; percent += 2) {
        trials.push_back({.threshold = percent / 100.0});
    }
    for (const Example& example : photos) {
        PhotoPyramid photo(loadPhoto(example.file));
        const Detections candidates = counter.candidates(photo);
        const Marks truth = flatten(example.chains);
        for (Validation& trial : trials) {
            const int before = trial.scores.mistakes();
            trial.scores.add(truth, marksAbove(candidates, trial.threshold));
            trial.cost += std::sqrt(trial.scores.mistakes() - before);
        }
    }
    // The middle of a wide valley holds better on new photos than the bottom of a narrow one.
    const auto around = [&](const Validation& trial) {
        double sum = 1e-3 * std::abs(trial.threshold - 0.5);
        for (int step = -4; step <= 4; ++step) {
            sum += trials[std::clamp<int64_t>(&trial - trials.data() + step, 0, std::ssize(trials) - 1)].cost;
        }
        return sum;
    };
    return *std::ranges::min_element(trials, {}, around);
}

} // namespace chainlook
