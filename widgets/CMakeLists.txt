chainlook_library(widgets
    SOURCES
        canvas/canvas.cpp canvas/document.cpp canvas/mark_tool.cpp canvas/overlay.cpp canvas/photo_editor.cpp
        canvas/photo_image.cpp canvas/tally_panel.cpp
        common/actions.cpp common/parts.cpp common/photo_filter.cpp common/photo_grid.cpp common/photo_list_model.cpp
        common/theme.cpp common/workbench.cpp common/workspace.h
        count/count_workspace.cpp
        dataset/checks_page.cpp dataset/dataset_edits.cpp dataset/dataset_workspace.cpp dataset/dialogs.cpp
        dataset/photos_page.cpp dataset/split_column.cpp dataset/splits_page.cpp dataset/transfers.cpp
        label/chain_actions.cpp label/history_panel.cpp label/label_queue.cpp label/label_workspace.cpp label/row_tool.cpp
    PUBLIC client compiled_resources curation Qt6::Concurrent Qt6::Widgets)
set_target_properties(widgets PROPERTIES AUTOMOC ON)
target_precompile_headers(widgets PRIVATE <QtWidgets> <QtConcurrentRun> <opencv2/core.hpp> <filesystem> <format>)
