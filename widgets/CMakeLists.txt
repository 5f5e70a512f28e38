chainlook_library(widgets
    SOURCES
        canvas/canvas.cpp canvas/document.cpp canvas/mark_tool.cpp canvas/overlay.cpp canvas/photo_editor.cpp
        canvas/photo_image.cpp canvas/tally_panel.cpp
        common/actions.cpp common/parts.cpp common/photo_grid.cpp common/photo_list_model.cpp common/theme.cpp
        common/workbench.cpp common/workspace.h
        count/count_workspace.cpp
    PUBLIC client compiled_resources formats store Qt6::Concurrent Qt6::Widgets)
set_target_properties(widgets PROPERTIES AUTOMOC ON)
target_precompile_headers(widgets PRIVATE <QtWidgets> <QtConcurrentRun> <opencv2/core.hpp> <filesystem> <format>)
