#include "training/studies/ablation.h"

#include "dataset/geometry/mark_json.h"
#include "training/studies/model_shelf.h"

#include <format>
#include <numeric>

namespace chainlook {
namespace {

/// Trains, unless an earlier study has.
void ensureTrained(const JobFolder& job, const Snapshot& snapshot, const JobSettings& settings, const fs::path& from,
                   const AblationProgress& progress) {
    // What is there counts only if it is the same experiment.
    nlohmann::json experiment{{"settings", settings}, {"from", fileHash(from)}};
    for (const Examples* examples : {&snapshot.training, &snapshot.validation}) {
        for (const Example& example : *examples) {
            experiment["photos"].push_back(
                {examples == &snapshot.training, example.file.filename().string(), example.chains});
        }
    }
    const fs::path stamp = job.path() / "experiment";
    const std::string hash = contentHash(jsonLine(experiment));
    if (!fs::exists(stamp)) {
        writeJob(job, snapshot, settings, from);
        writeFile(stamp, hash);
    } else if (readFile(stamp) != hash) {
        throw FileError(job.path().parent_path(),
                        "this folder holds a study with other settings or labels; name another");
    }
    if (job.status().state == JobStatus::State::Finished) {
        return;
    }
    const JobStatus status = runJob(job, {}, [&] { return progress(job.path().filename(), job.progress().done()); });
    if (status.state != JobStatus::State::Finished) {
        throw std::runtime_error(status.message.empty() ? "Stopped. Run the same command again to go on."
                                                        : status.message);
    }
    fs::remove(job.checkpointFile());
}

} // namespace

std::span<const Variant> ablationVariants() {
    static const std::vector<Variant> variants{
        {"full", "The whole method", [](JobSettings&) {}},
        {"no-neighboring", "No neighboring loss", [](JobSettings& s) { s.neighboring = "off"; }},
        {"no-csl", "No CSL prompts", [](JobSettings& s) { s.prompts = 0; }},
        {"no-exemplars", "No exemplars", [](JobSettings& s) { s.exemplarChance = 0; }},
        {"no-post-processing", "No post-processing", [](JobSettings& s) { s.postProcess = false; }, false},
        {"no-second-look", "No second look", [](JobSettings& s) { s.secondLook = false; }, false},
        {"appended", "Appended prompts", [](JobSettings& s) { s.placement = "append"; }},
        {"random-prompts", "Random initialisation", [](JobSettings& s) { s.initialisation = "random"; }},
        {"lora", "LoRA in place of prompts", [](JobSettings& s) { s.lora = true; }}};
    return variants;
}

std::string Spread::text() const {
    return std::format("{:.3f} ± {:.3f}", mean, deviation);
}

Spread spreadOf(const std::vector<double>& values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / std::max(count, 1.0);
    double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    return {mean, std::sqrt(squares / std::max(count - 1, 1.0))};
}

Spread AblationRow::spread(const std::string& key) const {
    std::vector<double> values;
    for (const Evaluation& run : runs) {
        for (const Figure& figure : run.figures()) {
            if (figure.key == key && figure.value) {
                values.push_back(*figure.value);
            }
        }
    }
    return spreadOf(values);
}

std::vector<AblationRow> runAblation(const Project& project, const Snapshot& snapshot, const AblationPlan& plan,
                                     const AblationProgress& progress) {
    if (approvedPhotos(project, plan.split).empty()) {
        throw FileError(project.folder(),
                        std::format("there are no approved photos in \"{}\" to score on", plan.split));
    }
    const auto jobFor = [&](const Variant& variant, uint64_t seed) {
        return JobFolder(plan.folder / std::format("{}-{}", variant.name, seed));
    };
    const Variant& whole = ablationVariants().front();
    std::vector<AblationRow> rows;
    for (const Variant& variant : ablationVariants()) {
        if (&variant != &whole && !plan.variants.empty() && std::ranges::count(plan.variants, variant.name) == 0) {
            continue;
        }
        rows.push_back({&variant});
        for (uint64_t seed = plan.settings.seed; seed < plan.settings.seed + plan.seeds; ++seed) {
            JobSettings settings = plan.settings;
            settings.seed = seed;
            settings.origin = std::format("{}, seed {}", variant.title, seed);
            variant.change(settings);
            if (!variant.retrains) {
                settings.epochs = settings.minutes = 0;
                settings.initialisation = "keep";
            }
            const JobFolder job = jobFor(variant, seed);
            ensureTrained(job, snapshot, settings, variant.retrains ? plan.from : jobFor(whole, seed).modelFile(),
                          progress);
            rows.back().runs.push_back(evaluateModel(project, job.modelFile(), plan.split));
        }
    }
    return rows;
}

std::string ablationCsv(const std::vector<AblationRow>& rows) {
    const std::vector<Figure> figures = Evaluation{}.figures();
    std::string text = "variant,seeds";
    for (const Figure& figure : figures) {
        text += std::format(",{0},{0}_sd", figure.key);
    }
    for (const AblationRow& row : rows) {
        text += std::format("\r\n{},{}", row.variant->name, row.runs.size());
        for (const Figure& figure : figures) {
            const Spread spread = row.spread(figure.key);
            text += std::format(",{:.4f},{:.4f}", spread.mean, spread.deviation);
        }
    }
    return text + "\r\n";
}

} // namespace chainlook
