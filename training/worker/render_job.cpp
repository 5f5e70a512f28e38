#include "training/worker/render_job.h"

#include "dataset/files/parallel.h"
#include "dataset/formats/source.h"
#include "dataset/formats/writers.h"
#include "dataset/photos/photo.h"
#include "dataset/photos/photo_list.h"
#include "dataset/render/renderer.h"

#include <format>
#include <iostream>

namespace chainlook {
namespace {

render::Assets loadAssets(const RenderOptions& options) {
    render::Assets assets;
    if (!options.panoramas.empty()) {
        for (const fs::path& path : listFiles(options.panoramas)) {
            if (lowerCase(path.extension()) == ".hdr") {
                assets.panoramas.push_back(loadPanorama(path));
            }
        }
    }
    if (!options.backgrounds.empty()) {
        for (const fs::path& path : listPhotos(options.backgrounds)) {
            assets.backgrounds.push_back(fitWithin(loadPhoto(path), 1024));
        }
    }
    return assets;
}

std::string photoName(const RenderOptions& options, size_t index) {
    return std::format("{}_{}_{:05}.jpg", options.crops ? "crop" : "tray", options.seed, index);
}

/// The same render may be made again, but no other photos may lose their labels to it.
void checkFolder(const RenderOptions& options) {
    if (!fs::exists(options.folder / cocoFileName)) {
        return;
    }
    const std::vector<fs::path> there = listPhotos(options.folder);
    bool same = !there.empty() && std::ssize(there) <= options.count;
    for (size_t i = 0; i < there.size(); ++i) {
        same = same && there[i] == options.folder / photoName(options, i);
    }
    if (!same) {
        throw FileError(options.folder / cocoFileName,
                        "these are the labels of other photos; render into another folder");
    }
}

} // namespace

void renderFolder(const RenderOptions& options) {
    checkFolder(options);
    const render::Assets assets = loadAssets(options);
    const size_t perScene = options.crops ? render::cropsPerScene : 1;
    std::vector<LabelledPhoto> photos(options.count);
    std::atomic<size_t> done = 0;
    forEachInParallel((photos.size() + perScene - 1) / perScene, [&](size_t scene) {
        const std::vector<render::Rendering> renderings =
            options.crops ? render::renderCrops(options.seed, scene, assets)
                          : std::vector{render::renderTray(options.seed, scene, options.width, assets)};
        for (size_t index = scene * perScene; index < std::min(photos.size(), (scene + 1) * perScene); ++index) {
            const render::Rendering& rendering = renderings[index % perScene];
            const std::string name = photoName(options, index);
            savePhoto(options.folder / name, rendering.image);
            photos[index] = {name, rendering.image.cols, rendering.image.rows, rendering.chains};
            if (const size_t finished = ++done; finished * 10 % photos.size() < 10) {
                std::cerr << std::format("Rendered {} of {}\n", finished, photos.size());
            }
        }
    });
    writeCoco({options.folder, std::move(photos), std::string(defaultCaption)});
}

} // namespace chainlook
