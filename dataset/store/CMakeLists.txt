chainlook_library(store
    SOURCES backups.cpp database.cpp ledger.cpp photo_shelf.cpp project.cpp schema.cpp
    PUBLIC geometry photos
    PRIVATE SQLite3::SQLite3)
