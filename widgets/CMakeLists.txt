chainlook_library(widgets
    SOURCES
        canvas/canvas.cpp canvas/document.cpp canvas/mark_tool.cpp canvas/overlay.cpp canvas/photo_editor.cpp
        canvas/photo_image.cpp canvas/tally_panel.cpp
        common/actions.cpp common/figures_table.cpp common/form_dialog.cpp common/parts.cpp common/plot.cpp
        common/photo_filter.cpp common/photo_grid.cpp common/photo_list_model.cpp
        common/theme.cpp common/workbench.cpp common/workspace.h
        cases/balance_view.cpp cases/case_controls.cpp cases/case_desk.cpp cases/case_dialogs.cpp cases/case_report.cpp
        cases/count_dialogs.cpp cases/discrepancy_log.cpp
        count/camera_dialog.cpp count/count_workspace.cpp count/folder_watcher.cpp count/guided_check.cpp
        count/own_count_page.cpp count/photo_intake.cpp count/row_strips.cpp
        dataset/checks_page.cpp dataset/dataset_edits.cpp dataset/dataset_workspace.cpp dataset/dialogs.cpp
        dataset/photos_page.cpp dataset/split_column.cpp dataset/splits_page.cpp dataset/transfers.cpp
        inspect/close_look.cpp inspect/comparison.cpp inspect/failure_gallery.cpp inspect/inspect_workspace.cpp
        inspect/pane.cpp inspect/report.cpp
        train/jobs_page.cpp train/models_page.cpp train/options_panel.cpp train/sample_strip.cpp train/train_workspace.cpp
        label/chain_actions.cpp label/history_panel.cpp label/label_queue.cpp label/label_workspace.cpp label/row_tool.cpp
    PUBLIC cases compiled_resources studies Qt6::Concurrent Qt6::Widgets)
set_target_properties(widgets PROPERTIES AUTOMOC ON)
target_precompile_headers(widgets PRIVATE <QtWidgets> <QtConcurrentRun> <opencv2/core.hpp> <nlohmann/json.hpp> <filesystem> <format>)
