#include "widgets/label/label_queue.h"

namespace chainlook {

LabelQueue::LabelQueue(Workbench& bench, PhotoListModel* photos) : PhotoFilter(photos), m_bench(bench) {
    arrange(isPresent, orderBy([this](const PhotoRecord& photo) {
                const auto visit = m_trail.find(photo.id);
                const bool approved = photo.status == Status::Approved;
                return std::tuple(visit == m_trail.end() ? std::numeric_limits<int>::max() : visit->second, approved,
                                  photo.status == Status::Unlabelled, approved ? 0 : -photo.doubts, photo.id);
            }));
    connect(&bench, &Workbench::photoChanged, this, &LabelQueue::proposeAhead);
    connect(&bench, &Workbench::photosChanged, this, &LabelQueue::proposeAhead);
    connect(&bench, &Workbench::proposalFailed, this, [this](PhotoId id) {
        m_failed.insert(id);
        proposeAhead();
    });
}

void LabelQueue::keepInTrail(PhotoId id) {
    m_trail.emplace(id, m_trail.size());
}

const PhotoRecord* LabelQueue::nextToDo(PhotoId except) const {
    for (int row = 0; row < rowCount(); ++row) {
        if (const PhotoRecord& photo = record(row); photo.status != Status::Approved && photo.id != except) {
            return &photo;
        }
    }
    return nullptr;
}

void LabelQueue::setActive(bool active) {
    m_active = active;
    proposeAhead();
}

void LabelQueue::proposeAhead() {
    // A worker that fails this often will fail on all the rest.
    constexpr size_t mostFailures = 20;
    if (!m_active || m_bench.isProposing(m_asked) || m_failed.size() >= mostFailures) {
        return;
    }
    const auto next = std::ranges::find_if(source().records(), [&](const PhotoRecord& photo) {
        return photo.status == Status::Unlabelled && !photo.removed && !m_failed.contains(photo.id);
    });
    if (next == source().records().end()) {
        return;
    }
    m_asked = next->id;
    m_bench.propose(*next, WorkerClient::Priority::Later);
}

} // namespace chainlook
