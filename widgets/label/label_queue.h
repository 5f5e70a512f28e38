#pragma once

#include "widgets/common/photo_filter.h"

#include <set>

namespace chainlook {

/// The order of labelling: what was just approved, then the most doubtful proposals, then photos that have none yet,
/// and last what was approved earlier. While active, it has the model work through the photos without a proposal.
class LabelQueue : public PhotoFilter {
public:
    LabelQueue(Workbench& bench, PhotoListModel* photos);

    /// Call before approving, so that the photo keeps its place just behind the work.
    void keepInTrail(PhotoId id);
    /// The first photo that is not approved, other than `except`.
    [[nodiscard]] const PhotoRecord* nextToDo(PhotoId except = 0) const;
    void setActive(bool active);

private:
    void proposeAhead();

    Workbench& m_bench;
    std::unordered_map<PhotoId, int> m_trail;
    std::set<PhotoId> m_failed;
    PhotoId m_asked = 0;
    bool m_active = false;
};

} // namespace chainlook
