chainlook_library(store
    SOURCES database.cpp photo_shelf.cpp project.cpp schema.cpp
    PUBLIC geometry photos
    PRIVATE SQLite3::SQLite3)
