chainlook_library(geometry
    SOURCES chain_edits.cpp doubt.cpp duplicates.cpp linking.cpp mark.cpp mark_json.cpp pairing.cpp point_index.cpp
            rings.cpp straight_row.cpp stroke.cpp
    PUBLIC nlohmann_json::nlohmann_json)
target_include_directories(geometry SYSTEM PRIVATE ${BOOST_HEADERS})
