#pragma once

#include <QWidget>

#include <functional>
#include <string>

namespace chainlook {

/// A live preview of the USB cameras, or of the device or video file that CHAINLOOK_CAMERA names. `take` gets the JPEG
/// of the frame in view.
void showCamera(QWidget* parent, const std::function<void(const std::string& jpeg)>& take);

} // namespace chainlook
