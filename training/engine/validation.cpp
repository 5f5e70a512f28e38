#include "training/engine/validation.h"

#include "dataset/geometry/linking.h"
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
        // A photo or two must not move the threshold far.
        double sum = 20 * std::abs(trial.threshold - counter.model().threshold);
        for (int step = -4; step <= 4; ++step) {
            sum += trials[std::clamp<int64_t>(&trial - trials.data() + step, 0, std::ssize(trials) - 1)].cost;
        }
        return sum;
    };
    return *std::ranges::min_element(trials, {}, around);
}

Scores scoreAsItIs(const Counter& counter, const Examples& photos) {
    Scores scores;
    const Examples predicted = predictionsOn(counter, photos, counter.model().threshold);
    for (size_t i = 0; i < photos.size(); ++i) {
        scores.add(flatten(photos[i].chains), flatten(predicted[i].chains));
    }
    return scores;
}

Examples predictionsOn(const Counter& counter, Examples photos, double threshold) {
    for (Example& example : photos) {
        PhotoPyramid photo(loadPhoto(example.file));
        example.chains = linkChains(marksAbove(counter.candidates(photo), threshold));
    }
    return photos;
}

} // namespace chainlook
