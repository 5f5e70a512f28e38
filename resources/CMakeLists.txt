# Icons and the theme are compiled in.
set(icons approve camera chainlook count dataset doubt down export fit fit_marks hide import inspect label leak loupe model open
    paste photo pointer redo remove row split tick train undo zoom_in zoom_out)
list(TRANSFORM icons REPLACE "(.+)" "icons/\\1.svg")
add_library(compiled_resources STATIC)
target_link_libraries(compiled_resources PRIVATE Qt6::Core)
qt_add_resources(compiled_resources look PREFIX / FILES ${icons} theme.qss)

# The rest lies where an installation would have it, relative to the programs.
foreach(name starter.safetensors sample_tray.jpg)
    set(copy ${PROJECT_BINARY_DIR}/share/chainlook/${name})
    add_custom_command(OUTPUT ${copy} DEPENDS ${name} COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${copy} VERBATIM)
    list(APPEND copies ${copy})
endforeach()
add_custom_target(shipped_files ALL DEPENDS ${copies})
