#include "tests/support/programs.h"

#include "dataset/geometry/random.h"
#include "dataset/photos/photo.h"
#include "dataset/store/project.h"

#include <QProcess>
#include <linux/capability.h>
#include <sys/prctl.h>

namespace chainlook::test {

std::vector<Json> Result::lines() const {
    std::vector<Json> parsed;
    std::istringstream stream(out);
    for (std::string line; std::getline(stream, line);) {
        parsed.push_back(Json::parse(line));
    }
    return parsed;
}

Result run(const fs::path& program, const std::vector<std::string>& arguments, const QStringList& variables) {
    QStringList words;
    for (const std::string& argument : arguments) {
        words << QString::fromStdString(argument);
    }
    QProcess process;
    process.setEnvironment(variables);
    // Root could else write where nobody may.
    process.setChildProcessModifier([] { ::prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); });
    process.start(QString::fromStdString(program), words);
    process.waitForFinished(300'000);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
}

Result program(const std::vector<std::string>& arguments) {
    return run(programFolder() / "chainlook", arguments);
}

Result limitedProgram(const std::string& limits, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"-c", "trap '' XFSZ; ulimit " + limits + R"(; exec "$0" "$@")", programFolder() / "chainlook"});
    return run("bash", arguments);
}

void makeStripesProject(const fs::path& folder, int photos) {
    Project project = Project::openOrCreate(folder);
    for (int n = 0; n < photos; ++n) {
        Random random(n);
        cv::Mat image = picture(n, {160, 128}) / 3;
        Chain chain;
        for (int left = random.integer(4, 30); left < 130;) {
            const cv::Rect stripe(left, random.integer(10, 40), random.integer(8, 14), random.integer(45, 70));
            image(stripe) = cv::Scalar(random.integer(120, 255), random.integer(120, 255), random.integer(120, 255));
            chain.push_back({{stripe.x + stripe.width / 2.0, stripe.y + stripe.height / 2.0},
                             1.0 * stripe.width,
                             1.0 * stripe.height});
            left += stripe.width + 3;
        }
        const PhotoId id = project.addPhoto(
            project.shelf().store(encodePhoto(image, ".png"), std::format("stripes{}.png", n), false).file,
            Collection::Dataset);
        project.saveLabels(id, {{chain}, true}, "a test", "Draw");
        project.setSplit(id, std::array{Split::Train, Split::Train, Split::Val, Split::Test}.at(n % 4));
    }
}

} // namespace chainlook::test
