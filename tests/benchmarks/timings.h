#pragma once

#include "dataset/cases/case_book.h"
#include "dataset/photos/photo.h"
#include "tests/support/support.h"

#include <QElapsedTimer>

#include <format>
#include <iostream>
#include <random>

namespace chainlook::test {

/// The usual size, and ten times that.
constexpr std::array scales{1, 10};

/// Inputs differ from run to run.
inline uint64_t freshSeed() {
    return std::random_device()();
}

inline double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// A row a step, which gains a cell for each scale.
class Timings {
public:
    void add(const std::string& step, const std::string& cell) {
        auto row = std::ranges::find(m_rows, step, &decltype(m_rows)::value_type::first);
        (row == m_rows.end() ? m_rows.emplace_back(step, "") : *row).second += ' ' + cell + " |";
    }

    void print(const std::string& heading) const {
        std::cout << "| " << heading << " | Usual | Ten times |\n|---|---|---|\n";
        for (const auto& [step, cells] : m_rows) {
            std::cout << "| " << step << " |" << cells << '\n';
        }
        std::cout << '\n';
    }

private:
    std::vector<std::pair<std::string, std::string>> m_rows;
};

/// Closed cases, each with two signed counts of one photo and 50 marks.
inline void addCases(Project& project, int cases) {
    CaseBook book(project);
    std::vector<PhotoId> photos;
    for (int i = 0; i < 2; ++i) {
        photos.push_back(project.addPhoto(
            project.shelf().store(encodePhoto(picture(freshSeed(), {2048, 1365}), ".jpg"), "tray.jpg", false).file,
            Collection::Clinical));
        project.saveProposal(photos.back(), {{row({200.123, 200.456}, {22.7, 1.3}, 50)}}, "a model", 0.5);
    }
    project.together([&] {
        for (int i = 0; i < cases; ++i) {
            const CaseId id = book.open(std::format("OR-{}", i));
            for (const PhotoId photo : photos) {
                book.addPhoto(id, photo);
                book.sign(id, book.assemble(book.load(id), book.draft(book.load(id))),
                          {"Scrub nurse", "Circulating nurse"});
            }
            book.close(id, Ending::Correct, "", "Circulating nurse");
        }
    });
}

} // namespace chainlook::test
