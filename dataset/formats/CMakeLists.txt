chainlook_library(formats SOURCES coco_reader.cpp coco_writer.cpp source.cpp PUBLIC geometry photos)
