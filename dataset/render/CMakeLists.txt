chainlook_library(render
    SOURCES camera.cpp clutter.cpp denoiser.cpp furniture.cpp instrument.cpp labeller.cpp lighting.cpp material.cpp
            ray_scene.cpp renderer.cpp row.cpp scene.cpp tracer.cpp tray.cpp
    PUBLIC geometry opencv_core
    PRIVATE embree opencv_imgproc)
target_compile_options(render PRIVATE -O3)
