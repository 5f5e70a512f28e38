#include "training/engine/photo_pool.h"

#include "dataset/photos/photo.h"

namespace chainlook {
namespace {

constexpr double newPixelsAStep = 0.5e6;
constexpr double guessedPixels = 1e6;

} // namespace

PhotoPool::PhotoPool(Examples examples, double residentPixels) : m_examples(std::move(examples)) {
    double pixels = 0;
    Random random(1);
    for (size_t i = 0; i < m_examples.size(); ++i) {
        pixels +=
            m_examples[i].width > 0 ? static_cast<double>(m_examples[i].width) * m_examples[i].height : guessedPixels;
        std::swap(m_examples[i], m_examples[random.next() % (i + 1)]);
    }
    m_window = std::ssize(m_examples);
    if (pixels > residentPixels) {
        const double mean = pixels / static_cast<double>(m_examples.size());
        m_window = std::max<int64_t>(1, std::llround(residentPixels / mean));
        m_photosAStep = newPixelsAStep / mean;
    }
}

PhotoPool::Drawn PhotoPool::draw(int64_t step, Random& random) {
    const auto first = static_cast<int64_t>(static_cast<double>(step) * m_photosAStep);
    m_decoded.erase(m_decoded.begin(), m_decoded.lower_bound(first));
    const int64_t place = first + static_cast<int64_t>(random.next() % m_window);
    const Example& example = m_examples[place % std::ssize(m_examples)];
    if (!m_decoded.contains(place)) {
        m_decoded.emplace(place, loadPhoto(example.file));
    }
    return {example, m_decoded.at(place)};
}

} // namespace chainlook
