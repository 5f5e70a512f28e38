#include "tests/support/window_support.h"

#include "widgets/common/convert.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QSettings>

namespace chainlook::test {

void prepareApplication() {
    static const Scratch settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, toQt((settings / "").native()));
    QApplication::setOrganizationName("chainlook");
    theme::apply();
}

PhotoId addPicture(const fs::path& folder, uint64_t seed, const std::optional<Proposal>& proposal) {
    Project project = Project::openOrCreate(folder);
    const PhotoFile file =
        project.shelf()
            .store(encodePhoto(picture(seed, {800, 600}), ".jpg"), "picture" + std::to_string(seed) + ".jpg", false)
            .file;
    const PhotoId id = project.addPhoto(file, Collection::Dataset);
    if (proposal) {
        project.saveProposal(id, *proposal, "a model", 0.5);
    }
    return id;
}

Driver::Driver(const fs::path& project, const fs::path& model) : m_window(Project::openOrCreate(project), model) {
    m_window.resize(qEnvironmentVariableIsSet("CHAINLOOK_PICTURES") ? m_window.screen()->size() : QSize(1366, 768));
    m_window.show();
    if (!QTest::qWaitForWindowActive(&m_window)) {
        throw std::runtime_error("the window did not become active");
    }
}

PhotoEditor& Driver::editor() {
    return m_window.label().isVisible() ? m_window.label().editor() : m_window.count().editor();
}

QString Driver::shownCount() {
    return find<QLabel>("count").text();
}

std::string Driver::errors() {
    return m_window.findChild<Banner*>()->messages().join('\n').toStdString();
}

bool Driver::settle() {
    return QTest::qWaitFor(
        [this] { return editor().isVisible() && editor().canvas().hasImage() && !editor().isCounting(); }, 60'000);
}

void Driver::keys(const char* sequence) {
    QTest::keySequence(m_window.windowHandle(), QKeySequence(sequence));
}

void Driver::fill(const std::vector<std::pair<QString, QString>>& fields) {
    for (const auto& [name, text] : fields) {
        auto& field = find<QWidget>(name);
        QTest::keySequence(&field, QKeySequence::SelectAll);
        QTest::keyClicks(&field, text);
    }
}

void Driver::press(const QString& text) {
    const QWidget* dialog = QApplication::activeModalWidget();
    const QList<QPushButton*> buttons =
        dialog != nullptr ? dialog->findChildren<QPushButton*>() : QList<QPushButton*>{};
    const auto button = std::ranges::find(buttons, text, &QPushButton::text);
    if (button == buttons.end()) {
        throw std::runtime_error("no dialog has the button " + text.toStdString() + ". " + errors());
    }
    QTest::mouseClick(*button, Qt::LeftButton);
    reactivate();
}

void Driver::chooseNextFile(const fs::path& path) {
    auto* looking = new QTimer(&m_window);
    QObject::connect(looking, &QTimer::timeout, [this, looking, path] {
        if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            looking->stop();
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(toQt(path.native()));
            static_cast<QDialog*>(dialog)->accept();
            reactivate();
        }
    });
    looking->start(20);
}

void Driver::reactivate() {
    if (QApplication::activeModalWidget() == nullptr) {
        m_window.activateWindow();
        std::ignore = QTest::qWaitForWindowActive(&m_window);
    }
}

void Driver::shoot(const QString& name) {
    if (const QString folder = qEnvironmentVariable("CHAINLOOK_PICTURES"); !folder.isEmpty()) {
        QTest::qWait(700);
        m_window.screen()->grabWindow(0).save(folder + '/' + name + ".png");
    }
}

void Driver::keep(const fs::path& folder) {
    if (const fs::path target = toPath(qEnvironmentVariable("CHAINLOOK_PICTURES")); !target.empty()) {
        fs::copy(folder, target, fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    }
}

void Driver::click(Point at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(&editor().canvas(), button, modifiers, editor().canvas().view().toScreen(at).toPoint());
}

void Driver::drag(const std::vector<Point>& path, Qt::KeyboardModifiers modifiers) {
    Canvas& canvas = editor().canvas();
    const Viewport view = canvas.view();
    QTest::mousePress(&canvas, Qt::LeftButton, modifiers, view.toScreen(path.front()).toPoint());
    for (const Point point : path) {
        QTest::mouseMove(&canvas, view.toScreen(point).toPoint());
    }
    QTest::mouseRelease(&canvas, Qt::LeftButton, modifiers, view.toScreen(path.back()).toPoint());
}

void Driver::drop(QWidget& target, const QMimeData& data) {
    QDragEnterEvent enter(QPointF(5, 5), Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&target, &enter);
    QDropEvent release({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    if (enter.isAccepted()) {
        QApplication::sendEvent(&target, &release);
    }
}

void Driver::dropFile(const fs::path& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(toQt(path.native()))});
    drop(m_window, data);
}

} // namespace chainlook::test
