#include "widgets/count/camera_dialog.h"

#include "dataset/photos/photo.h"
#include "widgets/common/background.h"
#include "widgets/common/convert.h"
#include "widgets/common/form_dialog.h"
#include "widgets/common/parts.h"

#include <QComboBox>
#include <QDir>
#include <QProcess>
#include <QTimer>

namespace chainlook {

namespace {

constexpr int frameMilliseconds = 30;

class CameraDialog : public FormDialog {
public:
    CameraDialog(QWidget* parent, const std::function<void(const std::string&)>& take)
        : FormDialog(parent, "Camera"), m_sources(new QComboBox), m_preview(makeLabel({}, "quiet")) {
        m_preview->setObjectName("preview");
        m_preview->setAlignment(Qt::AlignCenter);
        m_preview->setFixedSize(parent->window()->size() * 0.62);
        listSources();
        form().addRow(m_sources);
        form().addRow(m_preview);
        form().setRowVisible(m_sources, m_sources->count() > 1);
        connect(m_sources, &QComboBox::currentIndexChanged, this, &CameraDialog::start);
        connect(&m_camera, &QProcess::readyReadStandardOutput, this, &CameraDialog::showFrame);
        connect(&m_camera, &QProcess::errorOccurred, this, [this] { stopped(m_camera.errorString()); });
        connect(&m_camera, &QProcess::finished, this,
                [this] { stopped(m_camera.readAllStandardError().trimmed().split('\n').last()); });
        start();
        ask("Take photo", [this, take] {
            if (m_shown.empty()) {
                throw std::runtime_error("There is no picture.");
            }
            take(m_shown);
        });
    }
    ~CameraDialog() override { stop(); }
    CameraDialog(const CameraDialog&) = delete;
    CameraDialog& operator=(const CameraDialog&) = delete;

private:
    void listSources() {
        if (const QString named = qEnvironmentVariable("CHAINLOOK_CAMERA"); !named.isEmpty()) {
            m_sources->addItem(named, named);
            return;
        }
        const QDir devices("/sys/class/video4linux");
        for (const QString& device : devices.entryList({"video*"})) {
            const auto attribute = [&](const QString& name) {
                return toQt(readFile(toPath(devices.filePath(device + '/' + name)))).trimmed();
            };
            // A camera's further devices carry no pictures.
            if (attribute("index") == "0") {
                m_sources->addItem(attribute("name"), "/dev/" + device);
            }
        }
    }

    void stop() {
        const QSignalBlocker quiet(m_camera);
        m_camera.kill();
        m_camera.waitForFinished(1000);
    }

    void start() {
        stop();
        stopped(m_sources->count() > 0 ? "Starting the camera…" : "No camera is plugged in.");
        if (m_sources->count() > 0) {
            m_camera.start(toQt((programFolder() / "chainlook-camera").native()),
                           {m_sources->currentData().toString()});
            m_camera.write("\n");
        }
    }

    /// A frozen picture must not pass for the table as it is now.
    void stopped(const QString& why) {
        ++m_run;
        m_shown.clear();
        m_preview->setText(why);
    }

    void showFrame() {
        if (!m_camera.canReadLine()) {
            return;
        }
        const QSize room = m_preview->size() * devicePixelRatio();
        inBackground(
            this,
            [line = m_camera.readLine(), room] {
                std::string jpeg = QByteArray::fromBase64(line).toStdString();
                QImage picture = toQt(decodePreview(jpeg, "the camera", room.width()).pixels)
                                     .scaled(room, Qt::KeepAspectRatio, Qt::SmoothTransformation);
                return std::pair(std::move(jpeg), std::move(picture));
            },
            [this, run = m_run](const std::pair<std::string, QImage>& frame) {
                if (run != m_run) {
                    return;
                }
                m_shown = frame.first;
                QPixmap picture = QPixmap::fromImage(frame.second);
                picture.setDevicePixelRatio(devicePixelRatio());
                m_preview->setPixmap(picture);
                QTimer::singleShot(frameMilliseconds, this, [this, run] {
                    if (run == m_run) {
                        m_camera.write("\n");
                    }
                });
            });
    }

    QComboBox* m_sources;
    QLabel* m_preview;
    QProcess m_camera;
    std::string m_shown;
    int m_run = 0;
};

} // namespace

void showCamera(QWidget* parent, const std::function<void(const std::string&)>& take) {
    new CameraDialog(parent, take);
}

} // namespace chainlook
