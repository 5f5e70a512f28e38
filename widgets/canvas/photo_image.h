#pragma once

#include "dataset/files/files.h"
#include "widgets/canvas/overlay.h"

namespace chainlook {

/// How a photo is shown. Each runs from -1 to 1, and never changes the photo itself.
struct Tone {
    double brightness = 0;
    double contrast = 0;

    friend bool operator==(const Tone&, const Tone&) = default;
};

/// A decoded photo with its halvings, so that painting costs the same at any zoom. Copies share the pixels.
class PhotoImage {
public:
    PhotoImage() = default;
    explicit PhotoImage(const fs::path& file);

    /// What `view` shows in an area of `size` logical pixels.
    [[nodiscard]] QImage render(const Viewport& view, QSize size, double pixelRatio, const Tone& tone) const;
    /// A picture whose column at each x runs between the two places of the photo that `ends` gives for it.
    [[nodiscard]] QImage sweep(QSize size, double pixelRatio,
                               const std::function<std::pair<Point, Point>(double x)>& ends) const;
    [[nodiscard]] bool isNull() const { return m_levels.empty(); }

private:
    [[nodiscard]] int levelFor(double scale) const;

    std::vector<QImage> m_levels;
};

} // namespace chainlook
