#pragma once

#include <QCoreApplication>

#include <array>
#include <memory>
#include <string>

namespace chainlook {

/// Arguments for a Qt application object, which must not see the user's: those are parsed already.
class QtArguments {
public:
    QtArguments();
    QtArguments(const QtArguments&) = delete;
    QtArguments& operator=(const QtArguments&) = delete;
    ~QtArguments() = default;

    /// For a subcommand, which needs no display. One that `paints` gets fonts too, and starts more slowly.
    std::unique_ptr<QCoreApplication> application(bool paints);

    int& count() { return m_count; }
    char** values() { return m_values.data(); }

private:
    std::string m_name = "chainlook";
    std::array<char*, 2> m_values{m_name.data(), nullptr};
    int m_count = 1;
};

} // namespace chainlook
