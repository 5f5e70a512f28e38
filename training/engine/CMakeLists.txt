# Only the engine itself sees LibTorch, so the rest compiles quickly.
chainlook_library(counting
    SOURCES counter.cpp detections.cpp looks.cpp photo_quality.cpp rivals.cpp verdict.cpp
    PUBLIC geometry model_description photos
    PRIVATE formats)
chainlook_library(sampling
    SOURCES augmentation.cpp photo_pool.cpp photo_sampler.cpp recipe.cpp sampler.cpp schedule.cpp validation.cpp
    PUBLIC counting formats jobs)
chainlook_library(engine
    SOURCES detector.cpp job_setup.cpp shared_threads.cpp training_job.cpp
    PUBLIC counting sampling training_loop)
target_precompile_headers(engine PRIVATE ../../model/torch.h)
