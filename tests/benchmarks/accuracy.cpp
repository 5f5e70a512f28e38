// Scores a model with default settings on the cases that the model card reports.
// Usage: accuracy MODEL DATA [TRAYS]
//   DATA   the folder with surgcount/, flat/ and books/
//   TRAYS  a folder that `chainlook render` wrote

#include "dataset/photos/photo.h"
#include "training/engine/detector.h"
#include "training/jobs/examples.h"
#include "training/jobs/metrics.h"

#include <opencv2/imgproc.hpp>

#include <format>
#include <iostream>

using namespace chainlook;

namespace {

class Report {
public:
    explicit Report(const fs::path& model) : m_counter(loadCounter(model)) {}

    void count(const std::string& name, const cv::Mat& photo, const Marks& truth) {
        const Proposal proposal = m_counter.count(photo);
        const int found = countMarks(proposal.chains);
        m_scores.add(truth, flatten(proposal.chains));
        const bool right = found == std::ssize(truth);
        for (Reviews* reviews : {&m_caseReviews.at(right ? 1 : 0), &m_allReviews.at(right ? 1 : 0)}) {
            ++reviews->photos;
            reviews->flagged += proposal.needsReview() ? 1 : 0;
        }
        if (!right) {
            std::cerr << std::format("  {}: {} for {}{}\n", name, found, truth.size(),
                                     proposal.needsReview() ? "" : ", not flagged");
        }
    }

    /// `located` says whether the true marks have places, and not only a number.
    void finishCase(const std::string& name, bool located) {
        std::cout << std::format("| {} | {} | {:.2f} | {:.1f}% | {} | {} | {} |\n", name, m_scores.photos,
                                 m_scores.mae(), 100 * m_scores.exact(),
                                 located ? std::format("{:.3f}", m_scores.f1()) : "", m_caseReviews[0].text(),
                                 m_caseReviews[1].text())
                  << std::flush;
        m_scores = {};
        m_caseReviews = {};
    }

    void finish() const {
        std::cout << std::format("| All | | | | | {} | {} |\n", m_allReviews[0].text(), m_allReviews[1].text());
    }

private:
    struct Reviews {
        int photos = 0;
        int flagged = 0;

        [[nodiscard]] std::string text() const { return std::format("{} of {}", flagged, photos); }
    };

    Counter m_counter;
    Scores m_scores;
    std::array<Reviews, 2> m_caseReviews; ///< Of wrong counts, and of right ones.
    std::array<Reviews, 2> m_allReviews;
};

/// Bits of `pose`: transpose, mirror, flip. The result is saved as a JPEG again, as a person's copy would be.
void countVariant(Report& report, const Example& example, double size, unsigned pose) {
    cv::Mat photo = loadPhoto(example.file);
    cv::resize(photo, photo, {}, size, size, size < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
    if ((pose & 1U) != 0) {
        photo = photo.t();
    }
    if ((pose & 2U) != 0) {
        cv::flip(photo, photo, 1);
    }
    if ((pose & 4U) != 0) {
        cv::flip(photo, photo, 0);
    }
    Marks truth = flatten(example.chains);
    for (Mark& mark : truth) {
        const Point at = ((pose & 1U) != 0 ? Point{mark.centre.y, mark.centre.x} : mark.centre) * size;
        mark.centre = {(pose & 2U) != 0 ? photo.cols - at.x : at.x, (pose & 4U) != 0 ? photo.rows - at.y : at.y};
    }
    report.count(std::format("{} at {} in pose {}", example.file.stem().string().substr(0, 8), size, pose),
                 decodePhoto(encodePhoto(photo, ".jpg"), example.file), truth);
}

void run(const std::vector<fs::path>& arguments) {
    Report report(arguments.at(0));
    const fs::path& data = arguments.at(1);
    std::cout << "| Case | Photos | MAE | Exact | F1 | Wrong counts flagged | Right counts flagged "
                 "|\n|---|---|---|---|---|---|---|\n";
    for (const Example& example : readExamples(data / "surgcount")) {
        for (const double size : {0.6, 1.0, 2.0}) {
            for (unsigned pose = 0; pose < 8; ++pose) {
                countVariant(report, example, size, pose);
            }
        }
    }
    report.finishCase("Two real trays, in 8 poses and 3 sizes", true);
    if (arguments.size() > 2) {
        for (const Example& tray : readExamples(arguments[2])) {
            report.count(tray.file.filename(), loadPhoto(tray.file), flatten(tray.chains));
        }
        report.finishCase("Rendered trays", true);
    }
    for (const Example& flat : readNegatives(data / "flat/ringed")) {
        report.count(flat.file.filename(), loadPhoto(flat.file), Marks(1));
    }
    report.finishCase("One real instrument lying flat", false);
    // The starter model trains on the odd numbers and on the other books.
    Examples unseen = readNegatives(data / "flat/plain");
    std::erase_if(unseen, [](const Example& plain) { return plain.file.stem().string().back() % 2 == 1; });
    std::ranges::move(readNegatives(data / "books/valid"), std::back_inserter(unseen));
    for (const Example& empty : unseen) {
        report.count(empty.file.filename(), loadPhoto(empty.file), {});
    }
    report.finishCase("Real tweezers, scalpels and books", false);
    report.finish();
}

} // namespace

int main(int argc, char** argv) try {
    if (argc < 3) {
        throw std::invalid_argument("Usage: accuracy MODEL DATA [TRAYS]");
    }
    run({argv + 1, argv + argc});
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
