chainlook_library(formats
    SOURCES coco.cpp csv.cpp cvat.cpp labelme.cpp odvg.cpp parsing.cpp read_source.cpp source.cpp source_tree.cpp voc.cpp
            writers.cpp yolo.cpp
    PUBLIC geometry photos
    PRIVATE OpenSSL::Crypto pugixml::pugixml yaml-cpp::yaml-cpp)
target_precompile_headers(formats PRIVATE <nlohmann/json.hpp> <filesystem> <format>)
