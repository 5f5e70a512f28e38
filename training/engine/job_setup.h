#pragma once

#include "training/engine/sampler.h"
#include "training/engine/training_job.h"
#include "training/loop/trainer.h"

namespace chainlook {

/// What a job's settings come to.
struct JobSetup {
    model::Model start; ///< As it was given.
    std::unique_ptr<BatchSource> source;
    std::unique_ptr<Trainer> trainer;
    double rate = 0;
    Examples validation;
    Examples samples;      ///< A few photos to show predictions on.
    nlohmann::json record; ///< For the model's file.
};

JobSetup setUpJob(const JobFolder& job, const JobSettings& settings, const JobHost& host);

} // namespace chainlook
