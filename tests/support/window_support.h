#pragma once

#include "app/main_window.h"
#include "tests/support/support.h"
#include <QApplication>

namespace chainlook::test {

/// Gives the application its theme, and settings apart from the user's.
void prepareApplication();

/// Adds a picture of 800 × 600 pixels to the dataset of the project in `folder`.
PhotoId addPicture(const fs::path& folder, uint64_t seed, const std::optional<Proposal>& proposal);

/// The real window, shown and active, and a person's hands on it.
class Driver {
public:
    explicit Driver(const fs::path& project, const fs::path& model = starterModel());

    MainWindow& window() { return m_window; }
    Project& project() { return m_window.bench().project(); }
    /// The editor of the workspace in view.
    PhotoEditor& editor();
    const Chains& chains() { return editor().document()->chains(); }
    Chain longestChain() { return std::ranges::max(chains(), {}, &Chain::size); }
    /// The large count, as it is shown.
    QString shownCount();
    std::string errors();
    /// Waits until a photo shows and the model is done with it.
    bool settle();

    void keys(const char* sequence);
    /// These take places in the photo.
    void click(Point at, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void drag(const std::vector<Point>& path, Qt::KeyboardModifiers modifiers = {});
    static void drop(QWidget& target, const QMimeData& data);
    void dropFile(const fs::path& path);

    QAction& action(const QString& name) { return *m_window.findChild<QAction*>(name); }
    /// Types into the fields of the dialog in view, by their names.
    void fill(const std::vector<std::pair<QString, QString>>& fields);
    /// Clicks the button with this text in the dialog in view.
    void press(const QString& text);
    /// Answers the file dialog that opens next.
    void chooseNextFile(const fs::path& path);
    /// Takes the keyboard back from a dialog that has closed, as a window manager would.
    void reactivate();

    /// Where CHAINLOOK_PICTURES names a folder, these save the window, or a copy of a folder, in it.
    void shoot(const QString& name);
    static void keep(const fs::path& folder);

    /// The widget of that name that is in view.
    template <typename Widget>
    Widget& find(const QString& name = {}) {
        const QWidget* dialog = QApplication::activeModalWidget();
        for (Widget* widget : (dialog != nullptr ? dialog : &m_window)->findChildren<Widget*>(name)) {
            if (widget->isVisible()) {
                return *widget;
            }
        }
        throw std::runtime_error("nothing in view is named " + name.toStdString());
    }

private:
    MainWindow m_window;
};

} // namespace chainlook::test
