// Trains a job in several processes. It is a program of its own, so that counting need not load MPI.

#include "training/worker/mpi_team.h"
#include "training/worker/train_job.h"
#include "training/worker/tuning.h"

#include <iostream>

int main(int argc, char** argv) try {
    using namespace chainlook;
    if (argc != 2 || argv[1][0] == '-') {
        std::cerr << "Usage: mpiexec -n PROCESSES chainlook-mpi JOB\nJOB is the folder that `chainlook train "
                     "--prepare` prints.\n";
        return 2;
    }
    tuneProcess();
    trainJob({argv[1]}, joinTeam());
    leaveTeam();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
