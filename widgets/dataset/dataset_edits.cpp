#include "widgets/dataset/dataset_edits.h"

namespace chainlook {

void DatasetEdits::setSplits(const std::map<PhotoId, Split>& splits) {
    Step step;
    for (const auto& [photo, split] : splits) {
        step.push_back({.photo = photo, .split = split});
    }
    perform(step);
}

void DatasetEdits::setSplit(const std::vector<PhotoId>& photos, Split split) {
    Step step;
    for (const PhotoId photo : photos) {
        step.push_back({.photo = photo, .split = split});
    }
    perform(step);
}

void DatasetEdits::setRemoved(const std::vector<PhotoId>& photos, bool removed) {
    Step step;
    for (const PhotoId photo : photos) {
        step.push_back({.photo = photo, .removed = removed});
    }
    perform(step);
}

void DatasetEdits::perform(const Step& step) {
    if (step.empty()) {
        return;
    }
    m_done.push_back(apply(step));
    m_undone.clear();
    announce();
}

DatasetEdits::Step DatasetEdits::apply(const Step& step) {
    Project& project = m_bench.project();
    Step inverse;
    project.together([&] {
        for (const Placement& placement : step) {
            const PhotoRecord before = project.photo(placement.photo);
            inverse.push_back({before.id, before.split, before.removed});
            if (placement.split) {
                project.setSplit(before.id, *placement.split);
            }
            if (placement.removed) {
                project.setRemoved(before.id, *placement.removed);
            }
        }
    });
    return inverse;
}

void DatasetEdits::replay(std::vector<Step>& from, std::vector<Step>& to) {
    to.push_back(apply(from.back()));
    from.pop_back();
    announce();
}

void DatasetEdits::announce() {
    emit m_bench.photosChanged();
    emit changed();
}

} // namespace chainlook
