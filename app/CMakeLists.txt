# A library, so that tests can drive the real window.
chainlook_library(window SOURCES main_window.cpp shortcut_sheet.cpp PUBLIC widgets)
target_precompile_headers(window REUSE_FROM widgets)

add_executable(chainlook main.cpp ablate_command.cpp cases_command.cpp count_command.cpp eval_command.cpp
    export_command.cpp fetch_command.cpp import_command.cpp info_command.cpp render_command.cpp split_command.cpp terminal.cpp
    train_command.cpp training_flags.cpp qt_arguments.cpp verify_command.cpp window_command.cpp)
target_precompile_headers(chainlook PRIVATE <QCoreApplication> <opencv2/core.hpp> <nlohmann/json.hpp> <filesystem> <format>)
target_link_libraries(chainlook PRIVATE hub window CLI11::CLI11)
target_compile_definitions(chainlook PRIVATE CHAINLOOK_VERSION="${PROJECT_VERSION}")

add_executable(chainlook-camera camera_main.cpp)
target_link_libraries(chainlook-camera PRIVATE opencv_imgcodecs opencv_videoio Qt6::Core)
