// Times each subcommand on made-up inputs. Every hundredth photo is a cropped and mirrored copy of the one before, in
// another split.

#include "dataset/files/parallel.h"
#include "tests/benchmarks/timings.h"
#include "tests/support/programs.h"

using namespace chainlook;

namespace {

void makeSource(const fs::path& folder, size_t photos) {
    constexpr int width = 2048;
    std::string rows;
    for (int i = 0; i < 50; ++i) {
        rows += std::format("0 {:.6f} {:.6f} 0.006 0.009\n", 0.2 + 0.011 * i, 0.3 + 0.004 * i);
    }
    forEachInParallel(photos, [&, seed = test::freshSeed()](size_t i) {
        const bool isCopy = i % 100 == 99;
        cv::Mat photo = test::picture(seed + (isCopy ? i - 1 : i), {width, width * 2 / 3});
        if (isCopy) {
            cv::flip(photo({width / 16, 0, width * 9 / 10, width * 5 / 8}).clone(), photo, 1);
        }
        const fs::path stem = folder / (i % 2 == 0 ? "train" : "test") / std::to_string(i);
        savePhoto(stem.string() + ".jpg", photo);
        writeFile(stem.string() + ".txt", rows, false);
    });
    flushDisk(folder);
}

void run(int scale, test::Timings& timings) {
    const test::Scratch scratch;
    const std::string project = scratch / "p";
    const std::string trays = scratch / "trays";
    const auto time = [&](const std::string& step, const std::vector<std::string>& arguments, int status = 0) {
        test::Result result;
        const double took = test::millisecondsOf([&] { result = test::program(arguments); });
        if (result.status != status) {
            throw std::runtime_error(step + " failed: " + result.out + result.error);
        }
        timings.add(step, std::format("{:.2f} s", took / 1000));
    };
    makeSource(scratch / "source", 200UL * scale);
    time("`import`, 200 photos of 3 MP with 50 marks each", {"import", project, scratch / "source"});
    time("`info`", {"info", project});
    time("`split --check`", {"split", project, "--check"}, 1);
    time("`split`", {"split", project});
    time("`export --format coco`", {"export", project, scratch / "out", "--format", "coco"});
    Project opened = Project::open(project);
    test::addCases(opened, 200 * scale);
    time("`cases --search`, 200 cases", {"cases", project, "--search", "OR-17"});
    time("`cases --export`, one of them", {"cases", project, "--case", "1", "--export", scratch / "case"});
    time("`verify`, those photos and cases", {"verify", project});

    time("`render`, 2 trays",
         {"render", trays, "--count", std::to_string(2 * scale), "--seed", std::to_string(test::freshSeed())});
    time("`count`, those trays", {"count", trays});
    test::program({"import", scratch / "q", trays});
    time("`eval --report`, those trays",
         {"eval", scratch / "q", "--split", "all", "--report", scratch / "report.html"});
    test::makeStripesProject(scratch / "r", 16);
    time("`train`, 20 steps",
         {"train", scratch / "r", "--out", scratch / "model", "--epochs", std::to_string(5 * scale)});
    time("`restore`", {"restore", (test::program({"split", scratch / "q"}), scratch / "q")});
}

} // namespace

int main() try {
    test::Timings timings;
    for (const int scale : test::scales) {
        run(scale, timings);
    }
    timings.print("Command");
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
