#include "training/studies/model_shelf.h"

#include "dataset/photos/photo_list.h"
#include "training/client/worker_client.h"
#include <QTemporaryDir>

namespace chainlook {
namespace {

constexpr std::string_view activeKey = "model.active";

fs::path modelPath(const fs::path& projectFolder, const std::string& id) {
    return projectFolder / "models" / fs::path(id + ".safetensors").filename();
}

ModelEntry entryFor(const std::string& id, const fs::path& file) {
    try {
        return {id, file, model::readDescription(file)};
    } catch (const FileError& error) {
        return {id, file, {}, error.what()};
    }
}

} // namespace

std::string ModelEntry::name() const {
    if (id.empty()) {
        return "Starter model";
    }
    return description.origin.empty() ? "Model " + id.substr(0, 8) : description.origin;
}

std::vector<ModelEntry> listModels(const Project& project, const fs::path& starter) {
    std::vector<ModelEntry> models{entryFor("", starter)};
    if (const fs::path folder = project.folder() / "models"; fs::exists(folder)) {
        std::vector<fs::path> files = listFiles(folder);
        std::ranges::stable_sort(files, {}, [](const fs::path& file) { return fs::last_write_time(file); });
        for (const fs::path& file : files) {
            models.push_back(entryFor(file.stem(), file));
        }
    }
    return models;
}

fs::path addModel(const fs::path& projectFolder, const fs::path& file) {
    const QTemporaryDir scratch(QString::fromStdString(projectFolder / ".converting-XXXXXX"));
    fs::path own = model::weightsAt(file);
    if (model::isPublicModel(own)) {
        own = scratch.filePath("model").toStdString();
        convertModel(file, own, false);
    }
    std::ignore = model::readDescription(own);
    const std::string bytes = readFile(own, largestModel);
    fs::path copy = modelPath(projectFolder, contentHash(bytes));
    writeFile(copy, bytes);
    return copy;
}

void removeModel(const Project& project, const ModelEntry& model) {
    if (model.id.empty() || model.id == project.setting(activeKey)) {
        throw std::runtime_error("Neither the starter model nor the one in use can be deleted.");
    }
    fs::remove(model.file);
}

fs::path activeModel(const Project& project, const fs::path& starter) {
    const std::string id = project.setting(activeKey);
    return id.empty() ? starter : modelPath(project.folder(), id);
}

void activateModel(Project& project, const std::string& id) {
    project.setSetting(activeKey, id);
}

} // namespace chainlook
