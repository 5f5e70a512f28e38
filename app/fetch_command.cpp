#include "app/commands.h"
#include "app/qt_arguments.h"
#include "app/terminal.h"
#include "model/file_header.h"
#include "model/hub_cache.h"
#include "training/client/hub_download.h"
#include "training/client/worker_client.h"

#include <format>
#include <iostream>
#include <regex>

namespace chainlook {

namespace {

constexpr std::string_view hubPrefix = "hf:";

fs::path fetched(const std::string& name) {
    if (!std::regex_match(name, std::regex(R"(\w[\w.-]{0,95}/\w[\w.-]{0,95})"))) {
        throw std::runtime_error('"' + name + "\" is not the name of a model, such as " +
                                 std::string(model::paperStartName) + '.');
    }
    fs::path folder = model::hubFolder(name);
    ProgressBar bar;
    downloadModel(qEnvironmentVariable("HF_ENDPOINT", "https://huggingface.co"), name, folder,
                  [&](const std::string& file, int64_t done, int64_t total) {
                      const bool isLarge = std::cmp_greater(total, megabyte);
                      return bar.show(isLarge ? static_cast<double>(done) / static_cast<double>(total) : 0,
                                      isLarge ? std::format("{}, {} of {} MB", file, done >> 20, total >> 20) : name);
                  });
    return folder;
}

} // namespace

fs::path modelAt(const fs::path& given) {
    return given.empty()
               ? given
               : model::weightsAt(
                     given.native().starts_with(hubPrefix) ? fetched(given.native().substr(hubPrefix.size())) : given);
}

bool fetchModel(const FetchArguments& arguments) {
    QtArguments qt;
    const auto application = qt.application(/*paints=*/false);
    std::cout << fetched(arguments.name.substr(arguments.name.starts_with(hubPrefix) ? hubPrefix.size() : 0)).string()
              << '\n';
    return true;
}

bool convert(const ConvertArguments& arguments) {
    QtArguments qt;
    const auto application = qt.application(/*paints=*/false);
    convertModel(modelAt(arguments.checkpoint), arguments.out, arguments.postProcess);
    return true;
}

} // namespace chainlook
